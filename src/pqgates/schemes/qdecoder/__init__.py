# SPDX-License-Identifier: Apache-2.0
"""LEDAcrypt's Q-decoder."""

# SPDX-License-Identifier: Apache-2.0
"""The vault: keys that software can use but never see."""

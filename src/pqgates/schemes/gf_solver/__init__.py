# SPDX-License-Identifier: Apache-2.0
"""GF(16) and GF(256), and linear systems over them."""

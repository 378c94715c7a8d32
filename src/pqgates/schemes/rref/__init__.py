# SPDX-License-Identifier: Apache-2.0
"""Constant-time reduced row echelon form over GF(7), GF(31) and GF(127)."""

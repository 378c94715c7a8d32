# SPDX-License-Identifier: Apache-2.0
"""Sparse circulant products over GF(2)."""

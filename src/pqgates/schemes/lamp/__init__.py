# SPDX-License-Identifier: Apache-2.0
"""Schoolbook products in Z_q[x]/(x^n + 1), and the host side that they share with the NTT."""

# SPDX-License-Identifier: Apache-2.0
"""A dense polynomial times a sparse ternary one, modulo 251."""

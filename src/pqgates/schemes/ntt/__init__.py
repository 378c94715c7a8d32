# SPDX-License-Identifier: Apache-2.0
"""The product by number-theoretic transform."""

# SPDX-License-Identifier: Apache-2.0
"""ML-DSA, the lattice signature of FIPS 204."""

# SPDX-License-Identifier: Apache-2.0
"""ML-KEM, the key encapsulation of FIPS 203."""

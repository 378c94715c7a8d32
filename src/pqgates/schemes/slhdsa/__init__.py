# SPDX-License-Identifier: Apache-2.0
"""SLH-DSA (FIPS 205), in its SHAKE and its SHA2 sets."""

# SPDX-License-Identifier: Apache-2.0
"""SLH-DSA (FIPS 205), in its six SHAKE sets."""

# SPDX-License-Identifier: Apache-2.0
"""HQC, version 5.1: the code-based KEM that NIST selected in 2025."""

# SPDX-License-Identifier: Apache-2.0
"""RBLWE-ENC, public-key encryption from Ring-LWE with binary errors."""

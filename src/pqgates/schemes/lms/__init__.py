# SPDX-License-Identifier: Apache-2.0
"""LMS and HSS signature verification."""

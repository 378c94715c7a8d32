# SPDX-License-Identifier: Apache-2.0
"""Falcon signature verification."""

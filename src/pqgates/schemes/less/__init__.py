# SPDX-License-Identifier: Apache-2.0
"""LESS, version 1: signatures from the linear equivalence of codes."""

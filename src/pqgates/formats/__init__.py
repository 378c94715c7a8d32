# SPDX-License-Identifier: Apache-2.0
"""Bytes and files: KAT files, random generators, key files, bit packing."""

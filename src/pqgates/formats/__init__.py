"""Bytes and files: KAT files, random generators, key files, bit packing."""

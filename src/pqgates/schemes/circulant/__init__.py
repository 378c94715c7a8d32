"""Sparse circulant products over GF(2)."""

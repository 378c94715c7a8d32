"""LESS, version 1: signatures from the linear equivalence of codes."""

"""A dense polynomial times a sparse ternary one, modulo 251."""

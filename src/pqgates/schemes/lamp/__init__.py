"""Schoolbook products in Z_q[x]/(x^n + 1), and the host side that they share with the NTT."""

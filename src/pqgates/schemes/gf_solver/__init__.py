"""GF(16) and GF(256), and linear systems over them."""

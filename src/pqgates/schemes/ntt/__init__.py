"""The product by number-theoretic transform."""

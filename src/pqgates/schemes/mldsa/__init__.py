"""ML-DSA, the lattice signature of FIPS 204."""

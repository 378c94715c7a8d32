"""SLH-DSA (FIPS 205), in its six SHAKE sets."""

"""Products in Z_q[x]/(x^n + 1): the LAMP and NTT kernels that Falcon and RBLWE are built on."""

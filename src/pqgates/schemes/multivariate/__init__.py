"""Released names of what is now in `gf_solver` and `mq`."""

"""LEDAkem and LEDApkc, as submitted to the first round of NIST's process. The scheme is broken."""

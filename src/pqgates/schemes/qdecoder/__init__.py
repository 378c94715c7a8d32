"""LEDAcrypt's Q-decoder."""

"""RBLWE-ENC, public-key encryption from Ring-LWE with binary errors."""

"""UOV (Unbalanced Oil and Vinegar), a candidate among NIST's additional signatures."""

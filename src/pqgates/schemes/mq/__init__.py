"""The quadratic forms that Rainbow and UOV share."""

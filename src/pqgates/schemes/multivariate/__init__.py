"""What Rainbow and UOV share: their fields, and the linear solver."""

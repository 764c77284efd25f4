"""Looks inside a built kernel: what one call runs, and whether that depends on its secret."""

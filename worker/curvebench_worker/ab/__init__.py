"""Finds the two versions of the code that `curvebench ab` measures."""

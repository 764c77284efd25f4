"""Kernels from outside the project, which an operator names with `--kernel-dir`."""

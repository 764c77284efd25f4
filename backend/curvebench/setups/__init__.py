"""The pairs of a processor and a toolchain that have results."""

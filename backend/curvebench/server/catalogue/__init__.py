"""Benchmarks, curves and papers."""

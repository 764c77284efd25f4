"""Comparisons as tables, in every format. docs/export.md describes them."""

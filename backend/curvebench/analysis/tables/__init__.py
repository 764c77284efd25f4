"""Comparisons as tables, in every format. docs/tables.md describes them."""

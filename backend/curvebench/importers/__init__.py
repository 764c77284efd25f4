"""Figures that others measured, read from their files. docs/tables.md describes them."""

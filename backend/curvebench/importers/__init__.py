"""Figures that others measured, read from their files. docs/import.md describes them."""

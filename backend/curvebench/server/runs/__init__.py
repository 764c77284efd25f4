"""Stored run records."""

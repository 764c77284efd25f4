"""Repositories that the operator registered, whose revisions jobs may name."""

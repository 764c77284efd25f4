"""Performs runs, for a command and for a job alike."""

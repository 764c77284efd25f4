"""A paper's artifact: one folder with its records, code, tables and verdicts."""

"""The connection to PostgreSQL, its tables and its migrations."""

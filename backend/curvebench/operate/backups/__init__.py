"""Backing the database up and restoring it, with pg_dump and pg_restore."""

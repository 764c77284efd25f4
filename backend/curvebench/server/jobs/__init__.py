"""Requests to measure. PostgreSQL is their record and Celery only a doorbell."""

"""Machines, their processors, and what their workers offer."""

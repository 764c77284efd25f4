"""Options and printed tables that the backend's commands and the worker's share."""

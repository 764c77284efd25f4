"""A package, so that its tests can share a browser that stops when they end."""

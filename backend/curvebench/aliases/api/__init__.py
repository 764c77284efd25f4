"""`python -m curvebench.api.openapi`. The routes are in `curvebench.server`."""

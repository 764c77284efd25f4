"""Commands that keep the names which the manual gives them: `python -m curvebench.api.openapi`."""

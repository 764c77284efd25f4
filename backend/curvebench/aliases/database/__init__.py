"""`python -m curvebench.database.revise`. The tables are in `curvebench.server.database`."""

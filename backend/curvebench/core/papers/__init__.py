"""The papers and the figures that their tables print. docs/claims.md describes the data."""

from curvebench.core.papers.library import (
    absent_kernels,
    figures_for,
    including,
    load_papers,
    own_benchmarks,
    own_papers,
    published_claims,
    published_figures,
)
from curvebench.core.papers.models import Conditions, Figure, Paper, Table, Unit

__all__ = [
    "Conditions",
    "Figure",
    "Paper",
    "Table",
    "Unit",
    "absent_kernels",
    "figures_for",
    "including",
    "load_papers",
    "own_benchmarks",
    "own_papers",
    "published_claims",
    "published_figures",
]

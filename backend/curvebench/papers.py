"""The papers and the figures that their tables print, for Python programs."""

from curvebench.core.papers import (
    Conditions,
    Figure,
    Paper,
    Table,
    Unit,
    figures_for,
    load_papers,
    published_claims,
    published_figures,
)

__all__ = [
    "Conditions",
    "Figure",
    "Paper",
    "Table",
    "Unit",
    "figures_for",
    "load_papers",
    "published_claims",
    "published_figures",
]

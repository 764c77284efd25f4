"""Reproducible benchmarks of elliptic-curve code, from field products to signatures."""

from importlib.metadata import version
from pathlib import Path

__version__ = version("curvebench")

# `python -m` finds the commands in aliases/ as if they lay in this folder.
__path__.append(str(Path(__file__).with_name("aliases")))

"""The dashboard as a folder of files, which any web server can serve."""

from curvebench.site.data import answers
from curvebench.site.page import shell

__all__ = ["answers", "shell"]

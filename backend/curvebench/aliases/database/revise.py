"""Drafts the next migration: `python -m curvebench.database.revise "Add the claims table"`."""

import sys
import tempfile
from pathlib import Path

from curvebench.operate.revise import revise
from curvebench.operate.up.folder import DataFolder

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        revise(DataFolder(Path(scratch)), sys.argv[1])

"""Writes kernels/vectors/operations: `python -m tests.kernels.write_vectors CURVE...`."""

import json
import sys

from curvebench.core.resources import KERNELS
from curvebench_worker.reference.models import all_models


def stored_cases(name):
    """What the kernel folder holds for this model."""
    return [list(pair) for pair in all_models()[name].cases(4, f"stored {name}")]


if __name__ == "__main__":
    for curve in sys.argv[1:]:
        names = [name for name in all_models() if name.startswith(f"{curve}.")]
        document = {name.partition(".")[2]: stored_cases(name) for name in names}
        (KERNELS / "vectors/operations" / f"{curve}.json").write_text(
            json.dumps(document, indent=0) + "\n"
        )

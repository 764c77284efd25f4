"""The `curvebench` command, whose worker has the kernel folder that the first argument names."""

import sys
from pathlib import Path

from curvebench.cli.main import main
from curvebench.core.catalogue import load_catalogue
from curvebench_worker.service import measuring

if __name__ == "__main__":
    kernels = Path(sys.argv.pop(1))
    measuring.catalogue_with = lambda _: load_catalogue(kernels)
    main()

"""Kernel folders and workbenches for tests."""

import shutil
from pathlib import Path

from curvebench.core.catalogue import load_catalogue
from curvebench.core.resources import KERNELS
from curvebench.record import RunRequest
from curvebench_worker.runs.runner import perform_run
from curvebench_worker.settings import WorkerSettings
from curvebench_worker.workbench import Workbench


def copy_kernels(folder: Path, *overlays: Path) -> Path:
    for source in (KERNELS, *overlays):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    return folder


def make_bench(folder, cache, root=KERNELS, system=None, **settings):
    # Never a helper that the developer's shell names.
    settings.setdefault("control_socket", None)
    settings = WorkerSettings(
        state_dir=folder / "state", cache_dir=cache, lock_file=folder / "lock", **settings
    )
    return Workbench(settings, load_catalogue(root), system)


def run_on(bench, *ids, budget=0.2, toolchains=("gcc",), strict=False, on_progress=None, **options):
    request = RunRequest(
        benchmarks=list(ids), toolchains=list(toolchains), budget=budget, seed=1, strict=strict
    )
    return perform_run(bench, request, on_progress or (lambda *_: None), **options)

"""`curvebench worker`."""

from curvebench.core.logs import set_up_logging
from curvebench.errors import CurvebenchError
from curvebench_worker.commands.options import KernelDirs
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.settings import WorkerSettings
from curvebench_worker.workbench import Workbench


def worker(kernel_dir: KernelDirs = None) -> None:
    """Measure the jobs that the server sends to this host."""
    try:
        from curvebench_worker.service.access import worker_access
        from curvebench_worker.service.consumer import Service
    except ModuleNotFoundError as error:
        raise CurvebenchError(
            f"A worker needs {error.name}. Install curvebench with its [worker] extra."
        ) from error

    state_dir = WorkerSettings().state_dir
    access = worker_access(state_dir)
    set_up_logging("worker", [access.token])
    with access.client() as client:
        service = Service(
            client, state_dir, lambda: Workbench(catalogue=catalogue_with(kernel_dir))
        )
        service.serve(access.broker_url(state_dir))

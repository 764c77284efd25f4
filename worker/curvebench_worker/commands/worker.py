"""`curvebench worker`."""

from typing import Annotated

import typer

from curvebench.core.logs import set_up_logging
from curvebench.errors import CurvebenchError
from curvebench.terminal.paper_options import PaperFiles, use_papers
from curvebench_worker.commands.options import KernelDirs
from curvebench_worker.projects.registry import read_registrations
from curvebench_worker.settings import WorkerSettings


def worker(
    context: typer.Context,
    kernel_dir: KernelDirs = None,
    paper: PaperFiles = None,
    project: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=GIT_URL",
            envvar="CURVEBENCH_PROJECTS",
            help="A repository whose revisions jobs may name. Its kernel folder is its root, "
            "or the path after #. May be repeated.",
        ),
    ] = None,
    project_refs: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATTERN",
            envvar="CURVEBENCH_PROJECT_REFS",
            help="Refs whose commits may be built. By default branches and tags. May be repeated.",
        ),
    ] = None,
) -> None:
    """Measure the jobs that the server sends to this host."""
    try:
        from curvebench_worker.service.access import worker_access
        from curvebench_worker.service.consumer import Service
        from curvebench_worker.service.measuring import Offer
    except ModuleNotFoundError as error:
        raise CurvebenchError(
            f"A worker needs {error.name}. Install curvebench with its [worker] extra."
        ) from error

    use_papers(context, paper)
    offer = Offer(kernel_dir or [], read_registrations(project or [], project_refs or []))
    state_dir = WorkerSettings().state_dir
    access = worker_access(state_dir)
    set_up_logging("worker", [access.token])
    with access.client() as client:
        Service(client, state_dir, offer).serve(access.broker_url(state_dir))

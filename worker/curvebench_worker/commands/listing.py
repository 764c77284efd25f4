"""`curvebench list`."""

from typing import Annotated

import typer

from curvebench.core import names
from curvebench.terminal.measuring_options import Patterns
from curvebench.terminal.output import Terminal, say_json
from curvebench_worker.commands.display import print_offers
from curvebench_worker.commands.options import KernelDirs
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.workbench import Workbench


def list_benchmarks(
    patterns: Patterns = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array.")] = False,
    kernel_dir: KernelDirs = None,
) -> None:
    """Show the catalogue, and what this machine can measure."""
    catalogue = catalogue_with(kernel_dir)
    entries = catalogue.entries
    ids = names.expand(patterns or ["*"], entries)
    bench = Workbench(catalogue=catalogue)
    offers = [bench.offer(entries[id_]) for id_ in ids]
    if as_json:
        say_json([offer.model_dump(mode="json") for offer in offers])
        return
    print_offers(offers, Terminal())

"""Gathers the commands that need a kernel or this host's processor."""

import typer

from curvebench_worker.commands import evaluate, listing, run, stability, worker

commands = typer.Typer()
commands.command()(run.run)
commands.command("list")(listing.list_benchmarks)
commands.command("eval")(evaluate.evaluate)
commands.command()(stability.stability)
commands.command()(worker.worker)

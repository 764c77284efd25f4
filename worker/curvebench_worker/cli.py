"""Gathers the commands that need a kernel or this host's processor."""

import typer

from curvebench_worker.commands import (
    ab,
    artifact,
    control,
    doctor,
    enrol,
    evaluate,
    explain,
    listing,
    new,
    peers,
    reference,
    rerun,
    run,
    stability,
    worker,
)

commands = typer.Typer()
commands.command()(run.run)
commands.command()(rerun.rerun)
commands.command()(reference.reference)
commands.command()(ab.ab)
commands.command()(explain.explain)
commands.command("list")(listing.list_benchmarks)
commands.command("eval")(evaluate.evaluate)
commands.command()(stability.stability)
commands.command()(enrol.enrol)
commands.command()(worker.worker)
commands.command()(peers.peers)
commands.command()(new.new)
commands.command()(doctor.doctor)
commands.add_typer(artifact.commands, name="artifact")
commands.add_typer(control.commands, name="control")

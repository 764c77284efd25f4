"""Follows a job until it ends."""

import time

from rich.console import Console
from rich.text import Text

from curvebench.client import Client, ServerUnavailableError
from curvebench.protocol.jobs import FINAL_STATES, Job

_POLL_SECONDS = 0.5
_OUTAGE_SECONDS = 120


def follow(client: Client, job: Job, console: Console) -> Job:
    """Prints the job's log as it grows. It sits out a restart of the server."""
    last_line, last_answer, last_status = 0, time.monotonic(), ""
    with console.status("") as spinner:
        while job.state not in FINAL_STATES:
            time.sleep(_POLL_SECONDS)
            try:
                latest, lines = client.get_job(job.id), client.job_log(job.id, last_line)
            except ServerUnavailableError:
                if time.monotonic() - last_answer > _OUTAGE_SECONDS:
                    raise
                status = "Waiting for the server"
            else:
                job, last_answer, status = latest, time.monotonic(), _status(latest)
                for line in lines:
                    console.print(Text(line.text), soft_wrap=True)
                    last_line = line.line
            spinner.update(Text(status))
            if status != last_status and not console.is_terminal:
                console.print(Text(status), soft_wrap=True)
            last_status = status
    return job


def _status(job: Job) -> str:
    if progress := job.progress:
        return progress.stage + (f": {progress.done} of {progress.total}" if progress.total else "")
    if job.state == "queued":
        worker = job.host.name + ", which is offline" * job.waits_for_offline_host
        return f"Waiting for the worker of {worker}: number {job.queue_position} in its queue"
    return job.state.capitalize()

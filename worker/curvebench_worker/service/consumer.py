"""Reports this host, then runs its jobs, oldest first."""

import logging
import signal
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from uuid import uuid4

from celery.bootsteps import StartStopStep
from celery.exceptions import SecurityWarning
from celery.signals import setup_logging, worker_shutting_down

from curvebench.analysis.builds import has_own_build, toolchain_label
from curvebench.analysis.numbers import format_cycles
from curvebench.client import Client, RefusedError
from curvebench.errors import CurvebenchError
from curvebench.protocol.broker import TASK_NAME, make_celery, queue_name
from curvebench.protocol.jobs import ClaimedJob, Completion
from curvebench.record import Result
from curvebench.record.remarks import remarks
from curvebench_worker.host.lock import StaleLockError
from curvebench_worker.measure.harness import answering_within
from curvebench_worker.process import watching
from curvebench_worker.service.courier import Courier, ShuttingDownError
from curvebench_worker.service.lease import (
    DismissedError,
    InterruptedJobError,
    LeaseKeeper,
    OverdueError,
)
from curvebench_worker.service.measuring import Offer
from curvebench_worker.service.spool import Spool, Ticket

log = logging.getLogger(__name__)


class Service:
    def __init__(self, client: Client, state_dir: Path, offer: Offer) -> None:
        self._client, self._offer = client, offer
        self._spool = Spool(state_dir)
        self._courier = Courier(client, self._spool)
        self._fatal: CurvebenchError | None = None

    def serve(self, broker_url: str) -> None:
        report = self._offer.report()
        self._courier.patiently(lambda: self._client.report_host(report))
        fields = {"host": report.host.id}
        log.info("Enrolled as %s (%s).", report.host.name, report.host.id, extra=fields)
        if report.obstacle:
            log.warning("%s", report.obstacle, extra=fields)
        self._courier.catch_up()

        celery = make_celery(broker_url)
        celery.conf.worker_redirect_stdouts = False
        # It concerns only late acknowledgements. Left unset, it warns at each lost connection.
        celery.conf.worker_cancel_long_running_tasks_on_connection_loss = True

        @celery.task(name=TASK_NAME)
        def run_job(job_id: str) -> None:
            # The message only wakes the worker, so a forged, repeated or late one does no harm.
            self._work_off_queue()

        check_token = self._check_token

        class OnLostBroker(StartStopStep):
            def stop(self, parent: object) -> None:
                check_token()

        celery.steps["consumer"].add(OnLostBroker)
        # With a receiver for this signal, Celery leaves logging as it is.
        setup_logging.connect(lambda **_: None, weak=False)
        worker_shutting_down.connect(self._on_shutdown, weak=False)
        # Celery warns root about pickled messages, and this worker accepts only JSON.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        options = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        celery.worker_main(["--quiet", "worker", "--queues", queue_name(report.host.id), *options])
        if self._fatal:
            raise self._fatal

    def _on_shutdown(self, **_: object) -> None:
        self._courier.shutting_down = True

    def _check_token(self) -> None:
        """Revoking a token ends its broker connection, which is all that an idle worker sees."""
        if not self._courier.shutting_down:
            with suppress(CurvebenchError), self._ending_if_locked_out():
                self._client.session()

    def _work_off_queue(self) -> None:
        with suppress(ShuttingDownError), self._ending_if_locked_out():
            while not self._courier.shutting_down and (claim := self._claim_next()):
                ticket = Ticket(claim.job.id, claim.lease)
                with self._spool.attempting(ticket):
                    self._attempt(claim, ticket)

    @contextmanager
    def _ending_if_locked_out(self) -> Iterator[None]:
        try:
            yield
        except RefusedError as refusal:
            if refusal.status != HTTPStatus.UNAUTHORIZED:
                raise
            self._end(refusal)

    def _end(self, fault: CurvebenchError) -> None:
        self._fatal, self._courier.shutting_down = fault, True
        signal.raise_signal(signal.SIGTERM)

    def _claim_next(self) -> ClaimedJob | None:
        self._courier.catch_up()
        key = str(uuid4())
        for job_id in self._courier.patiently(self._client.queued_jobs):
            if claim := self._courier.patiently(partial(self._client.claim_job, job_id, key)):
                return claim
        return None

    def _attempt(self, claim: ClaimedJob, ticket: Ticket) -> None:
        job = claim.job
        fields = {"job": job.id, "host": job.host.id, "attempt": job.attempts}
        job_log = logging.LoggerAdapter(log, fields)
        job_log.info("Started.")
        keeper = LeaseKeeper(self._client, claim, job_log, lambda: self._courier.shutting_down)
        try:
            completion = self._measure(claim, keeper)
        except DismissedError:
            job_log.info("Stopped by the server.")
            self._spool.settle(ticket)
        except InterruptedJobError:
            job_log.info("Stopped, since the worker is shutting down.")
            self._courier.release(ticket)
        except StaleLockError as error:
            # Compose starts the worker again, with the new lock.
            self._courier.release(ticket)
            self._end(error)
        except Exception as error:
            expected = isinstance(error, CurvebenchError | OverdueError | OSError)
            job_log.error("%s", error, exc_info=not expected)
            self._courier.fail(ticket, str(error) if expected else f"The worker failed: {error!r}")
        else:
            self._courier.complete(ticket, completion)

    def _measure(self, claim: ClaimedJob, keeper: LeaseKeeper) -> Completion:
        job = claim.job
        with watching(keeper.watch), answering_within(job.benchmark_timeout):
            *earlier, run = self._offer.measure(job, keeper)
        lines = [*keeper.unsent_lines, *remarks(run.environment)]
        lines += (f"Baseline: {_summary(result)}" for each in earlier for result in each.results)
        return Completion(
            lease=claim.lease,
            run=run,
            baseline_run=earlier[0] if earlier else None,
            log_lines=[*lines, *map(_summary, run.results)],
        )


def _summary(result: Result) -> str:
    outcome: str = result.status
    if result.cycles and result.clock == "simulated":
        outcome = f"{format_cycles(result.cycles)} FPGA cycles, simulated"
    elif result.cycles:
        outcome = f"{result.cycles:,.1f} cycles, {result.grade}"
    toolchain = toolchain_label(result.toolchain, own_build=has_own_build(result), several=True)
    return f"{result.benchmark} ({toolchain}): {outcome}. {result.reason or ''}".strip()

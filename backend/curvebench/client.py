"""The REST API from Python, for the command line and for workers."""

from collections.abc import Iterator, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self, TypeVar
from uuid import UUID

import httpx
from pydantic import BaseModel, RootModel, ValidationError
from pydantic_core import to_json

from curvebench import __version__
from curvebench.core.documents import describe, field_errors
from curvebench.errors import CurvebenchError
from curvebench.protocol.bodies import API_PREFIX, MAX_PAGE_SIZE, Page, Problem
from curvebench.protocol.hosts import HostDetail
from curvebench.protocol.imports import ImportOptions, ImportReport
from curvebench.protocol.jobs import (
    ClaimedJob,
    Completion,
    Failure,
    FanOut,
    FanOutRequest,
    Heartbeat,
    HeartbeatReply,
    Job,
    JobRequest,
    LogLine,
    Progress,
    Queue,
    Release,
)
from curvebench.protocol.runs import RetractionRequest, RunSummary, StoredRun
from curvebench.protocol.tables import TableRequest
from curvebench.protocol.tls import trusting, unreachable
from curvebench.protocol.tokens import NewToken, Session, Token, TokenRequest
from curvebench.record import Run
from curvebench.record.report import HostReport

__all__ = [
    "ClaimedJob",
    "Client",
    "CurvebenchError",
    "FanOutRequest",
    "HostDetail",
    "HostReport",
    "ImportOptions",
    "ImportReport",
    "Job",
    "JobRequest",
    "LogLine",
    "NewToken",
    "Progress",
    "RefusedError",
    "Run",
    "RunSummary",
    "ServerUnavailableError",
    "Session",
    "StoredRun",
    "TableRequest",
    "Token",
    "TokenRequest",
]

Body = TypeVar("Body", bound=BaseModel)

_TRY_LATER = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
# A worker's measuring waits for each heartbeat.
_HEARTBEAT_TIMEOUT_SECONDS = 5

_Fields = RootModel[dict[str, Any]]


class ServerUnavailableError(CurvebenchError):
    """The server was not reached, or it failed. The same request may succeed later."""

    def __init__(self, detail: str, status: int | None = None) -> None:
        super().__init__(detail)
        self.status = status


class RefusedError(CurvebenchError):
    """The server refused the request. Sending it again will not help."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class Client:
    def __init__(self, url: str, token: str | None = None, ca_file: Path | None = None) -> None:
        self.url = url.rstrip("/")
        headers = {"User-Agent": f"curvebench/{__version__}", "Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        try:
            base_url = httpx.URL(self.url + API_PREFIX)
        except httpx.InvalidURL as error:
            raise CurvebenchError(f"{url!r} is not a valid address: {error}") from error
        self._http = httpx.Client(
            base_url=base_url,
            headers=headers,
            timeout=httpx.Timeout(60, connect=5),
            verify=trusting(ca_file),
            # A proxy named in the environment cannot reach this machine's loopback.
            trust_env=base_url.host not in ("127.0.0.1", "localhost", "::1"),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def submit_job(self, request: JobRequest, idempotency_key: str | None = None) -> Job:
        return self._post(Job, "/jobs", _job_body(request), headers=_once(idempotency_key))

    def fan_out(self, request: FanOutRequest, idempotency_key: str | None = None) -> list[Job]:
        body = _job_body(request)
        return self._post(FanOut, "/jobs/fan-out", body, headers=_once(idempotency_key)).jobs

    def get_job(self, job_id: UUID | str) -> Job:
        return self._get(Job, _job_path(job_id))

    def cancel_job(self, job_id: UUID | str) -> Job:
        return self._post(Job, f"{_job_path(job_id)}/cancel")

    def job_log(self, job_id: UUID | str, after: int = 0) -> list[LogLine]:
        return list(self._items(Page[LogLine], f"{_job_path(job_id)}/log", str(after)))

    def upload_run(self, run: Run) -> tuple[RunSummary, bool]:
        """The stored run, and whether the server did not have it before."""
        response = self._send("POST", "/runs", run)
        return self._parse(RunSummary, response), response.status_code == HTTPStatus.CREATED

    def get_run(self, run_id: UUID, *, reference: bool = False) -> StoredRun:
        """With `reference`, it may be one of the runs that ship with curvebench."""
        params = {"reference": "true"} if reference else {}
        return self._parse(StoredRun, self._send("GET", f"/runs/{run_id}", params=params))

    def retract_run(self, run_id: UUID, reason: str) -> RunSummary:
        return self._post(RunSummary, f"/runs/{run_id}/retract", RetractionRequest(reason=reason))

    def import_file(self, content: bytes, options: ImportOptions) -> ImportReport:
        params = options.model_dump(mode="json", exclude_defaults=True)
        headers = {"Content-Type": "application/octet-stream"}
        response = self._send("POST", "/imports", content, params=params, headers=headers)
        return self._parse(ImportReport, response)

    def table(self, request: TableRequest) -> str:
        """A comparison, in the request's format."""
        params = request.model_dump(mode="json", exclude_defaults=True)
        return self._send("GET", "/table", params=params).text

    def paper_ids(self) -> list[str]:
        return [paper.root["id"] for paper in self._items(Page[_Fields], "/papers")]

    def figures(self, paper: str) -> list[dict[str, Any]]:
        """Those that a paper prints, as `GET /published` gives them."""
        return [each.root for each in self._items(Page[_Fields], "/published", paper=paper)]

    def session(self) -> Session:
        return self._get(Session, "/session")

    def create_token(self, request: TokenRequest) -> NewToken:
        return self._post(NewToken, "/tokens", request)

    def list_tokens(self) -> list[Token]:
        return list(self._items(Page[Token], "/tokens"))

    def revoke_token(self, token_id: UUID) -> Token:
        return self._post(Token, f"/tokens/{token_id}/revoke")

    def report_host(self, report: HostReport, *, enrolling: bool = False) -> HostDetail:
        """Enrols the host, or replaces its report. The first call binds the token to the host.

        With `enrolling`, no worker runs yet, and the host does not come online.
        """
        params = {"enrolling": "true"} if enrolling else {}
        return self._post(HostDetail, "/hosts", report, params=params)

    def queued_jobs(self) -> list[UUID]:
        """Those of the worker's own host, the next one first."""
        return self._get(Queue, "/queue").job_ids

    def claim_job(
        self, job_id: UUID | str, idempotency_key: str | None = None
    ) -> ClaimedJob | None:
        """Starts the job under a new lease. None if there is no such job, or it is not queued."""
        try:
            return self._post(
                ClaimedJob, f"{_job_path(job_id)}/claim", headers=_once(idempotency_key)
            )
        except RefusedError as error:
            if error.status in (HTTPStatus.NOT_FOUND, HTTPStatus.CONFLICT):
                return None
            raise

    def heartbeat(
        self,
        job_id: UUID | str,
        lease: UUID,
        progress: Progress | None = None,
        log_lines: Sequence[str] = (),
    ) -> bool:
        """Renews the lease. True if the worker must stop: the job is cancelled, or not its own."""
        beat = Heartbeat(lease=lease, progress=progress, log_lines=list(log_lines))
        path = f"{_job_path(job_id)}/heartbeat"
        return self._post(HeartbeatReply, path, beat, timeout=_HEARTBEAT_TIMEOUT_SECONDS).stop

    def complete_job(
        self,
        job_id: UUID | str,
        lease: UUID,
        run: Run,
        log_lines: Sequence[str] = (),
        baseline_run: Run | None = None,
    ) -> Job:
        """Stores the run. Safe to repeat; refused with 409 if the job is cancelled or not ours."""
        completion = Completion(
            lease=lease, run=run, log_lines=list(log_lines), baseline_run=baseline_run
        )
        return self._post(Job, f"{_job_path(job_id)}/complete", completion)

    def fail_job(self, job_id: UUID | str, lease: UUID, reason: str) -> Job:
        """Ends the job for good, with no run. Repeats and refusals are as for `complete_job`."""
        return self._post(Job, f"{_job_path(job_id)}/fail", Failure(lease=lease, reason=reason))

    def release_job(self, job_id: UUID | str, lease: UUID, *, crashed: bool = False) -> Job:
        """Gives the job back for another attempt. It does nothing if the lease is stale."""
        release = Release(lease=lease, crashed=crashed)
        return self._post(Job, f"{_job_path(job_id)}/release", release)

    def _get(self, model: type[Body], path: str) -> Body:
        return self._parse(model, self._send("GET", path))

    def _post(
        self, model: type[Body], path: str, body: BaseModel | bytes | None = None, **options: Any
    ) -> Body:
        return self._parse(model, self._send("POST", path, body, **options))

    def _items(
        self, model: type[Page[Body]], path: str, cursor: str | None = None, **filters: str
    ) -> Iterator[Body]:
        while True:
            params = (
                filters | {"limit": str(MAX_PAGE_SIZE)} | ({"cursor": cursor} if cursor else {})
            )
            page = self._parse(model, self._send("GET", path, params=params))
            yield from page.items
            if not (cursor := page.next):
                return

    def _send(
        self, method: str, path: str, body: BaseModel | bytes | None = None, **options: Any
    ) -> httpx.Response:
        content = body.model_dump_json() if isinstance(body, BaseModel) else body
        try:
            response = self._http.request(method, path, content=content, **options)
        except httpx.RequestError as error:
            raise ServerUnavailableError(unreachable(self.url, error)) from error
        if response.is_success:
            return response
        try:
            detail = Problem.model_validate_json(response.content).detail
        except ValidationError:
            detail = f"{self.url} answered {response.status_code} {response.reason_phrase}."
        if response.is_server_error or response.status_code in _TRY_LATER:
            raise ServerUnavailableError(detail, response.status_code)
        raise RefusedError(response.status_code, detail)

    def _parse(self, model: type[Body], response: httpx.Response) -> Body:
        try:
            return model.model_validate_json(response.content)
        except ValidationError as error:
            raise CurvebenchError(
                f"{self.url} did not answer as curvebench {__version__} does: "
                + describe(field_errors(error.errors()))
            ) from None


def _job_body(request: JobRequest) -> bytes:
    return to_json(request.document())


def _once(idempotency_key: str | None) -> dict[str, str]:
    return {"Idempotency-Key": idempotency_key} if idempotency_key else {}


def _job_path(job_id: UUID | str) -> str:
    """The id may be a user's text, which must not choose the route."""
    try:
        return f"/jobs/{UUID(str(job_id))}"
    except ValueError:
        raise RefusedError(HTTPStatus.NOT_FOUND, f"{job_id!r} is not a job's id.") from None

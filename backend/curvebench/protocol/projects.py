from datetime import datetime
from uuid import UUID

from pydantic import Field

from curvebench.protocol.bodies import ResponseBody
from curvebench.protocol.hosts import HostRef
from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.regressions import Change, ResultVerdict, Side
from curvebench.protocol.results import CountUnit, FoundControls


class ProjectSummary(ResponseBody):
    name: str
    hosts: list[HostRef] = Field(description="The enrolled hosts that have registered it.")
    commits: int = Field(description="How many have been measured.")
    last_measured_at: datetime | None


class ProjectCommit(ResponseBody):
    commit: str
    subject: str
    committed_at: datetime
    tags: list[str]
    on_default_branch: bool = Field(description="As of its newest run.")


class CommitPair(ResponseBody):
    """Two commits, and the runs by which to compare them."""

    baseline: str
    candidate: str
    baseline_run_id: UUID
    candidate_run_id: UUID


class CommitChange(CommitPair):
    verdict: ResultVerdict
    change: Change | None
    reason: str


class ProjectPoint(Side):
    commit: str
    run_id: UUID
    unit: CountUnit | None
    step: CommitChange | None = Field(
        description="Since the default branch's commit before it, or off that branch, since the "
        "baseline with which it was measured."
    )


class ProjectLine(ResponseBody):
    benchmark: str
    points: list[ProjectPoint] = Field(description="In the order of `commits`.")


class ProjectSetting(ResponseBody):
    id: str
    processor: NamedProcessor
    toolchain: str
    compilers: list[str] = Field(description="Those that built its results.")
    controls: FoundControls
    lines: list[ProjectLine]
    pairs: list[CommitPair] = Field(description="Those measured in pairs, the newest first.")


class ProjectHistory(ResponseBody):
    name: str
    threshold: float = Field(description="In percent.")
    commits: list[ProjectCommit] = Field(description="Each comes after its ancestors.")
    settings: list[ProjectSetting] = Field(description="The one with the most results first.")
    complete: bool = Field(description="False if `limit` left older runs out.")

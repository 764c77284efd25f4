"""Makes a record fit to ship as a reference run, or says why it is not."""

from curvebench.analysis.soundness import is_faulty, soundness
from curvebench.core.catalogue import load_catalogue
from curvebench.core.lists import some_of
from curvebench.errors import CurvebenchError
from curvebench.record import Run
from curvebench_worker.runs.anonymity import Identity, require_anonymous, rewritten, stand_in

SUITE = "all"

_NAMED = 3


def require_fit(run: Run) -> None:
    """What the host cannot run is no fault, and nor is a leak: both are findings."""
    suite, measured = set(load_catalogue().suites[SUITE]), {r.benchmark for r in run.results}
    found = [(result, soundness(result)) for result in run.results]
    faults = {
        f"Of the suite `{SUITE}`, it lacks": suite - measured,
        "Not in that suite": measured - suite,
        "Wrong, or failed": {result.benchmark for result in run.results if is_faulty(result)},
        "Contended": {result.benchmark for result, its in found if its.provisional},
        "Unverified, or not in core cycles": {
            result.benchmark
            for result, its in found
            if result.status == "ok" and not (its.trusted or its.provisional)
        },
    }
    lines = [f"{fault}: {some_of(sorted(ids), _NAMED)}." for fault, ids in faults.items() if ids]
    if all(result.status != "ok" for result in run.results):
        lines.append("It has no figure.")
    if run.environment.invalidated:
        lines.append(run.environment.invalidated)
    if run.link or run.project_revision:
        lines.append("It is of a project's revision, or one of a pair.")
    if (run.model_extra or {}).get("retraction"):
        lines.append("It was retracted.")
    if lines:
        raise CurvebenchError("\n".join(["The record is not fit to be a reference run.", *lines]))


def anonymous(run: Run, identity: Identity) -> Run:
    """Without its host's name and id, its labels, and the folders of its peers."""
    cleaned = rewritten(run, identity.without_peers, stand_in(run))
    remedy = "If that is its peers' folder, set CURVEBENCH_PEERS_DIR to it."
    require_anonymous(cleaned, identity, remedy)
    return cleaned

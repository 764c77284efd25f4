"""What a history must show, worked out without any of the product's analysis."""

from dataclasses import dataclass
from typing import NamedTuple

from tests.support.comparisons import MERGED, RESULT_KINDS, UNSCHEDULED

CONSTANT_TIME = "curve25519.scalarmult.ladder51"
BENCHMARKS = (MERGED, UNSCHEDULED, CONSTANT_TIME)


def _checks(**outcomes):
    return {"checks": {name: {"method": "x", "outcome": each} for name, each in outcomes.items()}}


_NONCONFORMING = _checks(known_answers="passed", conformance="failed")
FIELDS = RESULT_KINDS | {
    "fully-checked": _checks(known_answers="passed", conformance="passed", constant_time="passed"),
    "nonconforming": _NONCONFORMING,
    "contended-nonconforming": _NONCONFORMING | {"grade": "contended"},
}

LEAKS = {"leak", "failed-check", "contended-leak", "unverified-leak"}
BROKEN = {"wrong", "crashed"}
ALARMS = LEAKS | BROKEN
NONCONFORMING = {"nonconforming", "contended-nonconforming"}
TRUSTED = {"sound", "fully-checked", "leak", "failed-check", "nonconforming"}
WITHOUT_FIGURE = BROKEN | {"timeout", "unsupported"}
_WORST_FIRST = [
    {"timeout", "unsupported"},
    {"ticks", "contended-unchecked"},
    {"contended", "unchecked", "unverified", "inconclusive"},
    TRUSTED | ALARMS | NONCONFORMING,
]
_WORTH = {kind: worth for worth, kinds in enumerate(_WORST_FIRST) for kind in kinds}


class Outcome(NamedTuple):
    kind: str
    cycles: int


@dataclass
class Event:
    """A run, in the order of its arrival."""

    sender: str
    day: int
    processor: str
    smt_off: bool
    outcomes: dict[str, Outcome]
    retracted: bool
    id: str = ""

    @property
    def is_workers(self):
        return self.sender.startswith("worker")

    def has(self, kinds, benchmarks):
        return [id_ in self.outcomes and self.outcomes[id_].kind in kinds for id_ in benchmarks]


def newest_first(history):
    """Of two runs that ended together, the later to arrive is the newer."""
    return sorted((event for event in history if not event.retracted), key=lambda e: e.day)[::-1]


def shown(history):
    """The run that each series shows, by benchmark, processor and SMT."""
    rivals = {}
    for event in newest_first(history):
        for id_ in event.outcomes:
            rivals.setdefault((id_, event.processor, event.smt_off), []).append(event)
    return {
        key: max(events, key=lambda event: (event.is_workers, _WORTH[event.outcomes[key[0]].kind]))
        for key, events in rivals.items()
    }


def breaking_after(kind):
    """What a regression check must call broken. Only a check that once passed can newly fail."""
    if kind == "fully-checked":
        return ALARMS | NONCONFORMING
    return set() if kind in WITHOUT_FIGURE else BROKEN


def pooled(history, processor, arms):
    """The runs behind a claim's ratio. All runs have the same code."""
    here = [event for event in history if event.processor == processor]
    of_workers = [event for event in here if event.is_workers]
    runs = _sound_runs(of_workers, arms)
    if not runs and not any(
        key[0] in arms and event.outcomes[key[0]].kind in ALARMS
        for key, event in shown(of_workers).items()
    ):
        runs = _sound_runs(here, arms)
    return [event for event in runs[:5] if event.smt_off == runs[0].smt_off]


def _sound_runs(history, arms):
    runs = []
    for event in newest_first(history):
        if all(event.has(TRUSTED, arms)):
            runs.append(event)
        if any(event.has(ALARMS, arms)):
            break
    return runs

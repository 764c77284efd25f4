"""What a server would answer if it held only some records."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from curvebench.analysis import setups
from curvebench.analysis.claims.verdicts import judge_all, judge_claim
from curvebench.analysis.formats import FORMATS
from curvebench.analysis.history import steps
from curvebench.analysis.observations import observe
from curvebench.analysis.series import shown
from curvebench.analysis.soundness import soundness
from curvebench.analysis.tables import selection
from curvebench.analysis.tables.compare import compare_records, known_benchmarks
from curvebench.analysis.tables.runnable import machines_of
from curvebench.analysis.winners import find_winners
from curvebench.core.papers import published_claims
from curvebench.protocol.claims import ClaimVerdict
from curvebench.protocol.processors import Setup
from curvebench.protocol.refusals import InvalidError
from curvebench.protocol.results import Observation, Step
from curvebench.protocol.tables import Comparison, Format, TableRequest
from curvebench.protocol.winners import Winners, WinnersRequest
from curvebench.record import Run
from curvebench.record.digest import digest_of


class Records:
    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = sorted(runs, key=lambda run: run.finished_at, reverse=True)
        self.results = observe(self.runs)
        self.shown = shown(self.results)
        self._known = known_benchmarks({each.benchmark: each.entry for each in self.results})
        ids = {result.benchmark for result in self.results}
        # Of the catalogue, only those that have a result.
        self.benchmarks = [entry for id_, entry in self._known.items() if entry and id_ in ids]
        self._digests = {run.id: digest_of(run) for run in runs}
        self.setups = self._setups()
        self.measuring = [setup for setup in self.setups if setup.measured]

    def _setups(self) -> list[Setup]:
        described: dict[str, list[setups.Description]] = defaultdict(list)
        for run in reversed(self.runs):
            processor = run.environment.processor
            described[processor.key].append(("import" if run.is_import else "upload", processor))
        counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for result in self.shown:
            nature, own = setups.nature_of(result), counts[result.processor.id, result.toolchain]
            own[nature] += 1
            own["ranked"] += nature == "measured" and soundness(result).trusted
        found = [
            (setups.setup_of(setups.named_by_all(described[processor]), toolchain, own, own), own)
            for (processor, toolchain), own in counts.items()
        ]
        return setups.fullest_first(found, reference=True)

    def table(self, request: TableRequest) -> Comparison:
        # Without digests, which would be computed again for each table.
        plain = request.model_copy(update={"format": "json", "digests": False})
        return compare_records(plain, self.runs, observed=self.results)

    def exports(self, request: TableRequest, formats: Iterable[Format]) -> dict[Format, str]:
        """Without those that the table does not allow."""
        table, texts = self.table(request), {}
        for run in table.runs:
            run.digest = self._digests[run.id]
        for name in formats:
            with suppress(InvalidError):
                selection.check_layout(request.model_copy(update={"format": name}))
                texts[name] = FORMATS[name][1](table)
        return texts

    def winners(self, request: WinnersRequest) -> Winners:
        table = TableRequest(**request.model_dump(exclude={"rows"}))
        chosen = dict.fromkeys(selection.chosen_ids(table, self._known))
        results = [
            result
            for result in self.results
            if result.benchmark in chosen
            and result.processor.id in request.processor
            and result.toolchain in request.toolchain
        ]
        entries = [entry for id_ in chosen if (entry := self._known[id_])]
        return find_winners(entries, results, machines_of(self.runs), rows=request.rows)

    def claims(self, setup: Setup | None) -> list[ClaimVerdict]:
        if setup is None:
            return [judge_claim(claim, None, None, []) for claim in published_claims()]
        wanted = setup.processor.id, setup.toolchain
        own = [each for each in self.results if (each.processor.id, each.toolchain) == wanted]
        return judge_all(published_claims(), own)

    def steps(self) -> list[Step]:
        """Each result as a step in its benchmark's history, in no particular order."""
        environments = {run.id: run.environment for run in self.runs}
        histories: dict[tuple[str, str, str], list[Observation]] = defaultdict(list)
        for result in reversed(self.results):
            histories[result.benchmark, result.processor.id, result.toolchain].append(result)
        return [
            step
            for history in histories.values()
            for step in steps([(result, environments[result.run_id]) for result in history])
        ]

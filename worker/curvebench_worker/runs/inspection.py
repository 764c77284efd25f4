"""Looks inside one verified program, unless an earlier run has."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from curvebench.record import Check, Metric
from curvebench.record.profile import Profile
from curvebench_worker.inside.constant_time import Evidence, Subject, gather_evidence
from curvebench_worker.inside.copies import UntraceableError
from curvebench_worker.inside.memory import Memory
from curvebench_worker.inside.profiling import Sizes, measure_sizes, profile_of
from curvebench_worker.measure.harness import Description
from curvebench_worker.measure.known_answers import Case

log = logging.getLogger("curvebench.worker")

_TAINTED_CALLS = 2


@dataclass(frozen=True)
class Inspection:
    subject: Subject
    description: Description
    cases: list[Case]

    @cached_property
    def memory(self) -> Memory:
        bench, program = self.subject.bench, self.subject.program
        loaded, environment = self.description.loaded, bench.machine.environment
        return Memory(bench.settings.cache_dir, program, loaded, environment)

    def sizes(self, *, explain: bool) -> tuple[list[Metric], Profile | None]:
        """Nothing where the program cannot be traced: its cycles are worth having even so."""
        memory, given = self.memory, self.cases[-1].input
        asked = self.subject.program, given, self.subject.entry.benchmark.threads
        try:
            sizes = memory.recall(Sizes, given) or memory.keep(measure_sizes(*asked), given)
            if not explain:
                return sizes.metrics(), None
            profile = memory.recall(Profile, given) or memory.keep(profile_of(*asked), given)
        except UntraceableError as error:
            log.warning(
                "%s has no sizes and no profile. %s", self.subject.entry.benchmark.id, error
            )
            return [], None
        return sizes.metrics(), profile

    def timed(self, test: Callable[[str], Check], why: str) -> Check:
        """It takes seconds, so a pass is kept. Anything else gets another try in the next run."""
        if recalled := self.memory.recall(Check, why):
            return recalled
        found = test(why)
        return self.memory.keep(found, why) if found.outcome == "no-leak-found" else found

    def evidence(self) -> Evidence:
        subject, inputs = self.subject, [case.input for case in self.cases[-_TAINTED_CALLS:]]
        build = subject.program.build
        # Valgrind's build is made from the source, of which the program may hold only a part.
        question = [inputs, build.source_sha256, build.compiler, build.command]
        question += [subject.bench.valgrind, subject.entry.recipe.hidden_from_valgrind]
        if recalled := self.memory.recall(Evidence, question):
            return recalled
        found = gather_evidence(subject, inputs, self.description.secret_bytes)
        return self.memory.keep(found, question) if found.lasting else found

"""A benchmark's results in the order measured, and what changed from each to the next."""

from collections.abc import Hashable, Sequence

from curvebench.analysis import changes
from curvebench.analysis.builds import has_own_build
from curvebench.analysis.summaries import summarise
from curvebench.protocol.results import Observation, Step
from curvebench.record import Environment


def steps(oldest_first: Sequence[tuple[Observation, Environment]]) -> list[Step]:
    found: list[Step] = []
    versions: dict[Hashable, int] = {}
    # A result that failed may have no build or clock, which is no change.
    place = built = timed = None
    for result, environment in oldest_first:
        here = changes.Place(result.host, environment)
        tools = [
            *changes.tool_differences(built or result, result),
            *changes.flag_differences(built or result, result),
        ]
        # A project's flags and dependencies are a part of its revision.
        own = [each for each in tools if each.name != "compiler"] if has_own_build(result) else []
        around = [
            *changes.source_differences(found[-1].result if found else result, result),
            *changes.environment_differences(place or here, here),
            *changes.clock_differences(timed or result, result),
            *(each for each in tools if each not in own),
        ]
        code = own + changes.code_differences(built or result, result)
        revised = found and result.revision not in (None, found[-1].result.revision)
        version = result.revision and (result.revision, changes.source_version(result))
        found.append(
            Step(
                result=summarise(result),
                changes=around + code,
                unexplained=bool(around or (code and not revised)),
                version=versions.setdefault(version or result.run_id, len(versions) + 1),
            )
        )
        place = here
        built, timed = result if result.build else built, result if result.clock else timed
    return found

"""Made-up results whose launches ran in turns, and so can be paired."""

from tests.support.records import make_result

BUILD = {"compiler": "gcc 12", "command": ["gcc", "-O3"], "source_sha256": "a" * 64}
# The machine's speed wanders by 10%, alike for all launches of a turn.
PACE = [1 + turn / 100 for turn in range(-5, 6)]


def launched(benchmark, medians, first_turn=0):
    sampling = {
        "taken": 31 * len(medians),
        "passed": 31 * len(medians),
        "operations_per_sample": [1] * len(medians),
        "overhead": [0] * len(medians),
        "turns": list(range(first_turn, first_turn + len(medians))),
        "medians": medians,
    }
    samples = [[each] * 31 for each in medians]
    return make_result(benchmark, samples=samples, sampling=sampling, build=BUILD)


def steady(benchmark, cycles, **options):
    return launched(benchmark, [cycles * pace for pace in PACE], **options)

"""Two linked runs, as `curvebench ab` writes them. Their figures are made up."""

from tests.support.records import TED, make_host, make_result, make_run

# The host's speed from one turn to the next. It drowns a change of 1%, but not within a pair.
DRIFT = [1 + 0.02 * ((7 * turn) % 12 - 6) for turn in range(12)]


def in_turns(benchmark=TED, cycles=80_000, *, first_turn=0, wobble=0.0, **fields):
    medians = [cycles * speed * (1 + wobble * (turn % 3 - 1)) for turn, speed in enumerate(DRIFT)]
    count = len(medians)
    sampling = {
        "taken": 31 * count,
        "passed": 31 * count,
        "operations_per_sample": [1] * count,
        "overhead": [0] * count,
        "turns": list(range(first_turn, first_turn + count)),
    }
    samples = [[median + step for step in range(-15, 16)] for median in medians]
    return make_result(benchmark, samples=samples, sampling=sampling) | fields


def linked_runs(before, after, **fields):
    """Each of `before` and `after` is a list of results."""
    host = make_host()
    baseline, candidate = (make_run(*results, host=host, **fields) for results in (before, after))
    baseline["link"] = {"role": "baseline", "other": candidate["id"]}
    candidate["link"] = {"role": "candidate", "other": baseline["id"]}
    return baseline, candidate

"""Which pairs of results are judged, and what is said of the others."""

from itertools import permutations

import pytest

from curvebench.analysis.regressions.checks import check_regressions, check_rerun
from curvebench.record import Run
from tests.support.launches import BUILD, launched
from tests.support.recorded import REPEATS, recorded
from tests.support.records import HASWELL, JAC, TED, ZEN3, make_host, make_result, make_run

HOST = make_host()
UNVERIFIED = {"known_answers": {"method": "none", "outcome": "unverified"}}
TICKS = {"clock": "tsc", "grade": None}
SIMULATED = {"clock": "simulated", "grade": None, "samples": []}


def run(*results, **environment):
    environment = {"processor": ZEN3} | environment
    return Run.model_validate(make_run(*results, host=HOST, environment=environment))


def check(before, after, threshold=2):
    """Takes runs, or the one result of each."""
    runs = (each if isinstance(each, Run) else run(each) for each in (before, after))
    return check_regressions(*runs, threshold)


def outcome(*sides):
    checked = check(*sides)
    return checked.verdict, checked.results[0].verdict


def of_kind(cycles=80_000, metrics=(), **kind):
    result = make_result(cycles=cycles, metrics=list(metrics))
    return result | {"entry": result["entry"] | kind}


def stated(cycles, **fields):
    return make_result(**fields) | {"cycles": cycles}


@pytest.mark.parametrize(
    ("cycles", "expected"),
    [
        (80_000, ("no-regression", "no-regression")),
        (81_200, ("no-regression", "no-regression")),
        (81_500, ("cannot-tell", "inconclusive")),
        (82_400, ("regression", "regression")),
        (60_000, ("no-regression", "improvement")),
    ],
)
def test_a_change_is_judged_against_the_threshold(cycles, expected):
    assert outcome(make_result(), make_result(cycles=cycles)) == expected


def test_the_interval_is_no_finer_than_the_noise_between_runs():
    change = check(make_result(), make_result(cycles=82_400)).results[0].change
    assert (change.percent, change.low, change.high) == pytest.approx((3, 2.709, 3.291), abs=1e-3)


@pytest.mark.parametrize("cycles", [499_000, 501_000, 3_000_000])
def test_a_long_kernel_is_no_noisier_for_its_length(cycles):
    long = make_result(cycles=cycles)
    assert check(long, long).results[0].change.high == pytest.approx(0.283, abs=1e-3)


def test_a_run_whose_launches_were_crowded_is_no_regression():
    calm = launched(TED, [80_000 + 10 * step for step in range(-20, 21)])
    crowded = launched(TED, [82_200 + 20 * step for step in range(-127, 128)])
    slower = launched(TED, [82_200 + 10 * step for step in range(-20, 21)])
    assert outcome(calm, crowded) == ("cannot-tell", "inconclusive")
    assert outcome(calm, slower) == ("regression", "regression")


def test_recorded_runs_of_identical_source_never_regress():
    runs = [Run.model_validate(recorded(name)) for name in REPEATS]
    results = [each for pair in permutations(runs, 2) for each in check(*pair).results]
    assert "regression" not in {each.verdict for each in results}
    assert {each.verdict for each in results if "always-add" in each.benchmark} == {"no-regression"}
    [threaded] = (each for each in check(*runs[3:]).results if "double-halve" in each.benchmark)
    assert threaded.verdict == "not-comparable"
    assert "chose another split" in threaded.reason


def test_another_split_does_not_excuse_other_code():
    def threaded(cycles, *flags, **build):
        result = of_kind(cycles, [{"name": "hand-off", "value": 450, "unit": "cycles"}], threads=2)
        return result | {"build": BUILD | {"command": ["gcc", *flags]} | build}

    before = threaded(80_000, "-DSPLIT=100")
    assert outcome(before, threaded(90_000, "-DSPLIT=110"))[1] == "not-comparable"
    for after in (
        threaded(90_000, "-DSPLIT=100"),
        threaded(90_000, "-DSPLIT=110", "-DWINDOW=3"),
        threaded(90_000, "-DSPLIT=110", source_sha256="b" * 64),
        threaded(90_000, "-DSPLIT=110", compiler="gcc 14"),
    ):
        assert outcome(before, after)[1] == "regression"


@pytest.mark.parametrize(
    ("fields", "as_candidate", "as_baseline"),
    [
        ({"status": "wrong"}, ("regression", "broken"), "failed"),
        ({"status": "crashed"}, ("regression", "broken"), "failed"),
        ({"status": "timeout"}, ("cannot-tell", "failed"), "failed"),
        ({"status": "build-failed"}, ("cannot-tell", "failed"), "failed"),
        ({"status": "unsupported"}, ("cannot-tell", "failed"), "failed"),
        ({"grade": "contended"}, ("cannot-tell", "contended"), "contended"),
        ({"grade": "contended", "cycles": 200_000}, ("cannot-tell", "contended"), "contended"),
        ({"checks": UNVERIFIED}, ("cannot-tell", "not-comparable"), "not-comparable"),
        ({"checks": {}}, ("cannot-tell", "not-comparable"), "not-comparable"),
        ({"clock": "pmu"}, ("cannot-tell", "not-comparable"), "not-comparable"),
    ],
)
def test_an_unsound_result_never_passes(fields, as_candidate, as_baseline):
    assert outcome(make_result(), make_result(**fields)) == as_candidate
    assert outcome(make_result(**fields), make_result()) == ("cannot-tell", as_baseline)


@pytest.mark.parametrize("status", ["wrong", "unsupported"])
def test_a_failure_on_both_sides_does_not_pass_beside_a_result_that_does(status):
    both = run(make_result(TED), make_result(JAC, status=status))
    assert check(both, both).verdict == "cannot-tell"


def test_an_unverified_kernel_can_regress_but_not_pass():
    before = make_result(checks=UNVERIFIED)
    assert outcome(before, before) == ("cannot-tell", "unverified")
    assert outcome(before, make_result(cycles=90_000, checks=UNVERIFIED))[0] == "regression"


def test_a_new_leak_is_a_regression_however_fast():
    def checked(cycles, found):
        result = make_result(cycles=cycles)
        result["checks"]["constant_time"] = {"method": "valgrind", "outcome": found}
        return result

    assert outcome(checked(80_000, "passed"), checked(70_000, "leak")) == ("regression", "broken")
    assert outcome(checked(80_000, "leak"), checked(80_000, "leak"))[0] == "no-regression"


def controls(name, before, after):
    return {"controls": {name: {"before": before, "after": after}}}


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ({}, {"processor": HASWELL}, "processors differ"),
        ({}, {"processor": ZEN3 | {"core_type": "efficiency"}}, "processors differ"),
        (controls("turbo", "off", "off"), controls("turbo", "on", "on"), "Turbo was off"),
        ({}, controls("smt", "off", "off"), "SMT was unknown"),
        ({}, controls("turbo", "off", "on"), "Turbo changed"),
    ],
)
def test_unlike_machines_give_no_change(before, after, cause):
    checked = check(run(make_result(), **before), run(make_result(), **after))
    [result] = checked.results
    assert (checked.verdict, result.verdict, result.change) == (
        "cannot-tell",
        "not-comparable",
        None,
    )
    assert cause in result.reason


@pytest.mark.parametrize("kind", [{"batch": 4}, {"threads": 2}, {"measures": "throughput"}])
def test_a_benchmark_that_became_another_kind_is_not_comparable(kind):
    assert outcome(of_kind(), of_kind(**kind)) == ("cannot-tell", "not-comparable")


def test_threaded_results_need_a_like_hand_off():
    near, also_near, far = (
        of_kind(threads=2, metrics=[{"name": "hand-off", "value": value, "unit": "cycles"}])
        for value in (455, 470, 1900)
    )
    assert outcome(near, also_near)[0] == "no-regression"
    assert check(near, also_near).metrics == []
    assert (
        outcome(far, near) == outcome(near, of_kind(threads=2)) == ("cannot-tell", "not-comparable")
    )


def test_runs_that_share_nothing_do_not_pass():
    checked = check(make_result(TED), make_result(JAC))
    assert checked.verdict == "cannot-tell"
    assert [(each.benchmark, each.verdict, each.change) for each in checked.results] == [
        (TED, "missing", None),
        (JAC, "no-baseline", None),
    ]


def test_a_regression_outweighs_doubt_and_comes_first():
    before = run(make_result(TED), make_result(JAC))
    after = run(make_result(JAC, 90_000))
    checked = check(before, after)
    assert [each.verdict for each in checked.results] == ["regression", "missing"]
    assert (checked.verdict, checked.reason) == ("regression", "1 regression, 1 missing.")


def size(value, name="data", unit="bytes"):
    return {"name": name, "value": value, "unit": unit}


def test_a_change_at_zero_is_never_shown_as_none():
    before = [size(0, "grew"), size(512, "fell"), size(100, "rose"), size(1, "gone")]
    after = [size(512, "grew"), size(0, "fell"), size(150, "rose"), size(1, "new")]
    metrics = check(make_result(metrics=before), make_result(metrics=after)).metrics
    assert [(each.name, each.percent, each.reason) for each in metrics] == [
        ("rose", 50, None),
        ("fell", -100, None),
        ("grew", None, "undefined"),
        ("gone", None, "missing"),
        ("new", None, "no baseline"),
    ]


def test_a_ratio_beyond_all_numbers_is_not_a_change():
    tiny, large = run(stated(1, **SIMULATED)), stated(1e11, **SIMULATED)
    # Reading a record now raises such a figure, but 0.1.0 stored it as it was.
    tiny.results[0].cycles = 1e-320
    assert outcome(tiny, large) == ("cannot-tell", "not-comparable")


def test_both_sides_use_one_estimator_whatever_they_state():
    two = {"samples": [[200_000, 150_000]], "grade": "contended"}
    checked = check(stated(175_000, **two), stated(150_000, **two))
    assert checked.estimator == "median of launch medians"
    assert checked.results[0].change.percent == 0
    assert checked.verdict == "cannot-tell"
    [mixed] = check(make_result(**TICKS), stated(80_000, samples=[], **TICKS)).results
    assert (mixed.change, "different statistics" in mixed.reason) == (None, True)


def test_one_sample_has_no_spread_and_is_too_few():
    [result] = check(make_result(), make_result(samples=[[80_000]], grade="contended")).results
    assert result.verdict == "too-few-samples"
    assert (result.candidate.low, result.change.low, result.change.high) == (None, None, None)


def test_figures_in_different_units_are_never_divided():
    before = make_result(metrics=[size(159_000, "time", "cycles")])
    after = make_result(metrics=[size(14.2, "time", "ms")])
    [metric] = check(before, after).metrics
    assert (metric.percent, metric.reason) == (None, "the units differ")
    assert (metric.baseline_unit, metric.candidate_unit) == ("cycles", "ms")
    [result] = check(stated(159_000, **SIMULATED), make_result(cycles=159_000)).results
    assert (result.verdict, result.change) == ("not-comparable", None)


def test_long_names_that_differ_at_the_end_do_not_share_a_baseline():
    a, b = (f"p256.scalarmult.ext-{'x' * 179}{end}" for end in "ab")
    before = run(make_result(a, 80_000), make_result(b, 40_000))
    after = run(make_result(b, 80_000), make_result(a, 80_000))
    changes = [(each.benchmark, each.change.percent) for each in check(before, after).results]
    assert changes == [(b, 100), (a, 0)]


def test_ticks_are_never_set_against_core_cycles_nor_judged():
    ticks = make_result(cycles=100_000, **TICKS)
    [result] = check(make_result(cycles=150_000), ticks).results
    assert (result.verdict, result.change) == ("not-comparable", None)
    assert result.reason == "The clocks differ: calibrated-tsc and tsc."
    assert outcome(ticks, ticks) == ("cannot-tell", "not-comparable")


@pytest.mark.parametrize("clock", ["pmu", "simulated"])
def test_an_imported_figure_is_never_judged(clock):
    source = {"format": "csv", "source": "A", "implementation": "a", "processor": "Zen 3"}
    imported = source | {"file_sha256": "0" * 64, "line": 2}
    result = make_result("p256.scalarmult.ext-import-a", clock=clock, grade=None, imported=imported)
    assert outcome(result, result) == ("cannot-tell", "not-comparable")


def test_simulated_cycles_are_exact_on_any_host():
    before = run(stated(100, **SIMULATED))
    verdicts = [
        check(before, run(stated(cycles, **SIMULATED), processor=HASWELL)).verdict
        for cycles in (102, 103)
    ]
    assert verdicts == ["no-regression", "regression"]


def test_it_lists_what_changed_in_the_environment_and_the_build():
    def built(compiler, flag, digit, version):
        build = {"compiler": compiler, "command": ["gcc", flag, "-c"], "source_sha256": digit * 64}
        return make_result(
            build=build | {"libraries": {"gmp": version}, "library_sha256": {"a.so": digit * 64}}
        )

    before = run(
        built("gcc 12", "-O3", "a", "6.2"), microcode="0x1", kernel="6.1", features=["adx"]
    )
    after = run(built("gcc 14", "-O2", "b", "6.3"), microcode="0x2", features=["adx", "gfni"])
    checked = check(before, after)
    assert [tuple(each.model_dump().values()) for each in checked.environment] == [
        ("microcode", "0x1", "0x2"),
        ("kernel", "6.1", None),
        ("instruction sets", None, "gfni"),
    ]
    assert [tuple(each.model_dump().values()) for each in checked.results[0].build] == [
        ("compiler", "gcc 12", "gcc 14"),
        ("library gmp", "6.2", "6.3"),
        ("hash of a.so", "a" * 64, "b" * 64),
        ("source hash", "a" * 64, "b" * 64),
        ("flags", "-O3", "-O2"),
    ]
    assert checked.verdict == "no-regression"


@pytest.mark.parametrize(
    ("original", "again", "verdict"),
    [
        ({}, {"cycles": 80_400}, "agrees"),
        ({}, {"cycles": 81_200}, "differs"),
        ({}, {"cycles": 70_000}, "differs"),
        ({}, {"status": "wrong"}, "differs"),
        ({"status": "wrong"}, {}, "differs"),
        ({"status": "wrong"}, {"status": "wrong"}, "not-comparable"),
        ({}, {"status": "unsupported"}, "not-comparable"),
        ({}, {"grade": "contended"}, "not-comparable"),
        ({"clock": "pmu"}, {}, "not-comparable"),
    ],
)
def test_a_rerun_agrees_differs_or_is_not_comparable(original, again, verdict):
    checked = check_rerun(run(make_result(**original)), run(make_result(**again)), {})
    assert checked.verdict == checked.results[0].verdict == verdict

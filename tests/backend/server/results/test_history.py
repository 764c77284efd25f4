"""What changed from each of a benchmark's results to the next."""

from tests.support.comparisons import on_day
from tests.support.records import HASWELL, JAC, TED, make_host, make_result

HOST = make_host()
WHERE = {"benchmark": TED, "processor": "AuthenticAMD-25-1", "toolchain": "gcc"}


def built(compiler="cc 1", library="a", flag="-O3"):
    build = {"compiler": compiler, "command": ["cc", flag], "source_sha256": "5" * 64}
    return make_result(build=build | {"library_sha256": {"libx.a": library * 64}})


def steps_of(server, *runs):
    for run in runs:
        server.upload(run)
    return server.get("/history", **WHERE)["steps"]


def changes(step):
    return [tuple(each.values()) for each in step["changes"]]


def test_changes_are_those_of_a_regression_check_also_across_a_run_that_built_nothing(server):
    first = on_day(1, built(), host=HOST)
    failed = on_day(2, make_result(status="build-failed"), host=HOST)
    last = on_day(3, built("cc 2", flag="-O2"), host=HOST)
    last["environment"] |= {"controls": {"turbo": {"before": "on", "after": "on"}}, "cpus": 4}
    steps = steps_of(server, first, failed, last)
    assert [changes(step) for step in steps] == [
        [],
        [],
        [
            ("CPUs", None, "4"),
            ("turbo", "unknown", "on"),
            ("compiler", "cc 1", "cc 2"),
            ("flags", "-O3", "-O2"),
        ],
    ]
    check = server.get("/regressions", baseline=first["id"], candidate=last["id"])
    assert steps[-1]["changes"] == check["environment"] + check["results"][0]["build"]


def test_a_revisions_runs_share_a_version_unless_its_code_was_not_the_same(server):
    versions = [("v1", "a"), ("v2", "b"), ("v1", "a"), ("v1", "c"), (None, "c")]
    runs = [
        on_day(day, built(library=library), host=HOST, revision=revision)
        for day, (revision, library) in enumerate(versions, 1)
    ]
    steps = steps_of(server, *runs)
    assert [step["version"] for step in steps] == [1, 2, 1, 3, 4]
    assert [step["unexplained"] for step in steps] == [False, False, False, True, False]
    assert changes(steps[3]) == [("hash of libx.a", "a" * 64, "c" * 64)]


def test_it_holds_the_newest_results_of_one_benchmark_processor_and_toolchain(server):
    others = make_result(JAC), make_result(toolchain="clang")
    runs = [on_day(day, make_result(cycles=day * 100), *others, host=HOST) for day in (1, 2, 3)]
    assert len(steps_of(server, *runs, on_day(4, processor=HASWELL))) == 3
    for limit, cycles, complete in ((2, [200, 300], False), (3, [100, 200, 300], True)):
        history = server.get("/history", **WHERE, limit=limit)
        assert [step["result"]["cycles"] for step in history["steps"]] == cycles
        assert history["complete"] == complete


def test_a_new_revision_explains_a_projects_flags_but_not_its_compiler(server):
    results = [built(), built(flag="-O2"), built("cc 2", flag="-O2")]
    for result in results:
        result["build"]["project"] = {"command": "make", "compilations": []}
    runs = (on_day(day, r, host=HOST, revision=f"v{day}") for day, r in enumerate(results, 1))

    assert [step["unexplained"] for step in steps_of(server, *runs)] == [False, False, True]

"""`curvebench reference`."""

import gzip
import json
from pathlib import Path

import pytest
import typer

from curvebench.core.catalogue import load_catalogue
from curvebench.core.reference_runs import load_reference_runs, read_compressed
from curvebench.errors import CurvebenchError
from curvebench.record import Run
from curvebench_worker.commands import reference as command
from curvebench_worker.runs.anonymity import Identity, name_of
from curvebench_worker.runs.publishing import anonymous, require_fit
from tests.support.processes import curvebench
from tests.support.records import JAC, TED, ZEN3, make_host, make_result, make_run


def whole_suite(**fields):
    """Only one of them has a figure."""
    others = (id_ for id_ in load_catalogue().suites["all"] if id_ != TED)
    results = [make_result(TED, **fields), *(make_result(o, status="unsupported") for o in others)]
    return make_run(*results, host=make_host("alices-laptop"), labels={"owner": "alice"})


def built_with(*words):
    return {"build": {"compiler": "gcc 12", "command": ["gcc", *words]}}


def test_a_record_gives_the_same_bytes_every_time_and_names_no_one(tmp_path):
    run = whole_suite(
        **built_with("-I/home/alice/.local/share/curvebench/peers/aws-lc", "/srv/p/a")
    )
    (tmp_path / "run.json").write_text(json.dumps(run))
    first, second = tmp_path / "first.json.gz", tmp_path / "second.json.gz"
    done = curvebench("reference", tmp_path / "run.json", "--output", first, peers_dir="/srv/p")
    assert done.returncode == 0, done.stderr
    curvebench("reference", first, "--output", second)
    assert first.read_bytes() == second.read_bytes()
    text = gzip.decompress(first.read_bytes()).decode()
    assert "alice" not in text
    assert run["host"]["id"] not in text
    written = read_compressed(first)
    assert written.results[0].build.command[1:] == [
        "-I$CURVEBENCH_PEERS_DIR/aws-lc",
        "$CURVEBENCH_PEERS_DIR/a",
    ]
    assert (written.host.name, written.results[0].cycles) == ("zen3", 80_000)


def test_without_a_record_it_measures_and_replaces_only_its_own_processors(tmp_path, monkeypatch):
    runs = [whole_suite(), whole_suite(), whole_suite()]
    runs[2]["environment"]["processor"] = ZEN3 | {"model": 33}
    asked = []

    def measure(context, output, **request):
        output.write_text(json.dumps(runs[len(asked)]))
        asked.append(request)
        raise typer.Exit

    monkeypatch.setattr(command.measuring, "run", measure)
    monkeypatch.setattr(command, "REFERENCE_RUNS", tmp_path)
    monkeypatch.setattr(command.tempfile, "tempdir", str(tmp_path))
    for _ in runs:
        command.reference(context=None)
    assert asked[0] == {"suite": "all", "budget": 120, "until_quiet": True}
    assert {file.name: str(read_compressed(file).id) for file in tmp_path.glob("*.gz")} == {
        "zen3.json.gz": runs[1]["id"],
        "zen3-authenticamd-25-33.json.gz": runs[2]["id"],
    }


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: whole_suite(grade="contended"), f"Contended: {TED}."),
        (lambda: whole_suite(status="wrong"), f"Wrong, or failed: {TED}."),
        (lambda: whole_suite(checks={}), "Unverified"),
        (lambda: make_run(make_result(JAC)), "Of the suite `all`, it lacks"),
    ],
)
def test_a_record_that_is_not_fit_is_refused(make, complaint):
    with pytest.raises(CurvebenchError, match=complaint):
        require_fit(Run.model_validate(make()))


@pytest.mark.parametrize("word", ["-I/home/bob/x", "-L/root/x", "/data/alice/x", "alices-laptop"])
def test_a_name_that_it_cannot_remove_is_refused(word):
    run = Run.model_validate(
        make_run(make_result(**built_with(word)), host=make_host("alices-laptop"))
    )
    with pytest.raises(CurvebenchError, match="names a user, a home folder or its host"):
        anonymous(run, Identity(Path("/people/a"), {"alice", "alices-laptop"}))


def test_what_ships_names_no_folder_and_has_one_run_for_each_processor():
    runs = load_reference_runs()
    assert len({run.environment.processor.key for run in runs}) == len(runs)
    for run in runs:
        cleaned = anonymous(run, Identity(Path("/root"), {"root"}))
        assert cleaned.host.name == name_of(run)
        assert [each.build for each in cleaned.results] == [each.build for each in run.results]

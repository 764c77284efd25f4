"""A reviewer, with nothing but a fresh install and the artifact."""

import json
import shutil
import subprocess

import pytest

from tests.support.artifacts import MEASURED, OPTIONS, change_samples, write_authors_files
from tests.support.processes import CURVEBENCH, variables
from tests.worker.external.folders import edit, example

pytestmark = pytest.mark.slow


def test_a_fresh_install_checks_and_reruns_an_artifact_that_was_moved(host_venv, cache, tmp_path):
    author, reviewer = write_authors_files(tmp_path / "author"), tmp_path / "reviewer"
    example(author / "mine")
    own = variables(cache_dir=cache, state_dir=author / "state", lock_file=tmp_path / "lock")
    for arguments in (
        ["run", *MEASURED, "--budget=0", "--output=run.json", "--paper=paper.toml"],
        ["artifact", "create", "artifact", "--record=run.json", *OPTIONS],
    ):
        command = [*CURVEBENCH, *arguments, "--kernel-dir=mine"]
        subprocess.run(command, cwd=author, env=own, check=True)
    reviewer.mkdir()
    artifact = (author / "artifact").rename(reviewer / "submission 17")
    shutil.rmtree(author)

    def check(folder, *options):
        done = subprocess.run(
            [host_venv / "bin/curvebench", "artifact", "check", folder, "--json", *options],
            env=variables(
                cache_dir=host_venv / "cache", state_dir=reviewer, lock_file=tmp_path / "lock"
            ),
            capture_output=True,
            text=True,
        )
        assert done.stdout, done.stderr
        return done.returncode, json.loads(done.stdout)

    assert check(artifact)[0] == 0

    # On a shared machine the cycles may end in any verdict, but the programs must be the same.
    status, report = check(artifact, "--rerun")
    assert report["verdict"] == ("agrees", "differs", "not-comparable")[status]
    results = {each["benchmark"]: each for each in report["reruns"][0]["results"]}
    assert sorted(results) == sorted(MEASURED)
    for result in results.values():
        assert (result["candidate"]["status"], result["build"]) == ("ok", [])
        assert result["change"]
    assert [each["claim"] for each in report["claims"]] == ["paper:beats-openssl"]

    def edited(name, old, new):
        return lambda copy: edit(copy / name, old, new) or name

    for number, change in enumerate(
        (
            lambda copy: change_samples(copy, 0.5),
            edited("kernels/mine/smult.c", "    return 0;", "    return 1;"),
            edited("tables/main.tex", "156,000", "256,000"),
        )
    ):
        name = change(copy := shutil.copytree(artifact, reviewer / str(number)))
        status, report = check(copy)
        changed = [each["subject"] for each in report["findings"] if each["check"] == "digest"]
        assert (status, changed) == (1, [name])

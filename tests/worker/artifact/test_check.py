"""`artifact create` and `check` on a made-up record, so that every figure is known."""

import json
import shutil

import pytest

from tests.support.artifacts import (
    OPTIONS,
    amend,
    change_samples,
    contents,
    manifest_of,
    reseal,
    write_authors_files,
)
from tests.support.own_paper import run_of
from tests.support.records import make_host
from tests.worker.external.folders import edit, write

CREATE = ("--record", "run.json", *OPTIONS)


@pytest.fixture(scope="module")
def made(shared_desk):
    run = run_of() | {"host": make_host("alices-laptop"), "labels": {"owner": "Alice"}}
    run["results"][1]["build"] = run["results"][1]["build"] | {
        "command": ["gcc", f"-I{shared_desk.home}/include", "-L/home/bobby/lib", "/srv/lab/x.c"]
    }
    write(write_authors_files(shared_desk.folder), {"run.json": json.dumps(run)})
    shared_desk("artifact", "create", "made", *CREATE)
    return shared_desk.folder / "made"


@pytest.fixture
def artifact(made, tmp_path):
    return shutil.copytree(made, tmp_path / "moved here")


def faults(report):
    found = (each for each in report["findings"] if each["verdict"] != "agrees")
    return {(each["check"], each["subject"]): each["verdict"] for each in found}


def test_it_is_the_same_bytes_from_another_place_and_time_zone(made, shared_desk, desk):
    shutil.copytree(shared_desk.folder, desk.folder, dirs_exist_ok=True)
    elsewhere = {"TZ": "Asia/Tokyo", "PYTHONHASHSEED": "7", "LC_ALL": "C"}
    desk("artifact", "create", "new/again", *CREATE, HOME=str(shared_desk.home), **elsewhere)
    assert contents(desk.folder / "new/again") == contents(made)


def test_it_names_no_user_folder_or_host_unless_asked(made, shared_desk, tmp_path):
    host = json.loads((shared_desk.folder / "run.json").read_text())["host"]
    private = ["alice", "bobby", "/srv/lab", str(shared_desk.home.parent).lower(), host["id"]]
    everything = b"".join([*contents(made).values(), *map(str.encode, contents(made))]).lower()
    everything = everything.replace(b"aliceblue", b"a colour of CSS")
    assert [word for word in private if word.encode() in everything] == []
    [record] = made.glob("records/*")
    command = json.loads(record.read_text())["results"][1]["build"]["command"]
    assert command == ["gcc", "-I$HOME/include", "-L$HOME/lib", "$FOLDER/x.c"]

    shared_desk("artifact", "create", tmp_path / "named", *CREATE, "--named")
    assert json.loads((tmp_path / "named/records" / record.name).read_text())["host"] == host


def test_its_table_is_the_authors_and_cites_the_digest_that_check_prints(made, shared_desk):
    shared_desk("export", "--record", "run.json", *OPTIONS, "--output", "own.tex")
    table = (made / "tables/main.tex").read_text()
    assert r"\textbf{80,000}" in table
    assert table == (shared_desk.folder / "own.tex").read_text()
    [digest] = shared_desk.check(made)["records"].values()
    assert digest[:16] in table
    assert "**holds**" in (made / "verdicts.md").read_text()


def test_it_agrees_after_a_file_manager_and_git_on_windows_have_had_it(artifact, desk):
    for name in ("manifest.json", "tables/main.tex", "papers/paper.toml"):
        (artifact / name).write_bytes((artifact / name).read_bytes().replace(b"\n", b"\r\n"))
    write(artifact, {"tables/.DS_Store": "", "LICENSE": "MIT", ".git/HEAD": ""})
    printed = desk("artifact", "check", artifact).stdout
    assert printed.splitlines()[-1].startswith("All agrees.")


def test_each_file_that_changed_is_named(artifact, desk):
    record = change_samples(artifact, 0.5)
    edit(artifact / "tables/main.md", "80,000", "70,000")
    (artifact / "site/index.html").unlink()
    write(artifact, {"papers/more.toml": ""})
    found = faults(report := desk.check(artifact, "--rerun"))
    assert {subject for check, subject in found if check == "digest"} == {
        record,
        "tables/main.md",
        "site/index.html",
        "papers/more.toml",
    }
    assert (report["verdict"], report["reruns"]) == ("differs", [])


def test_changed_samples_with_a_new_digest_no_longer_give_the_tables(artifact, desk):
    change_samples(artifact, 2)
    reseal(artifact)
    found = faults(desk.check(artifact))
    for subject in ("tables/main.tex", "verdicts.md", "site/"):
        assert found["recomputed", subject] == "differs"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("tables/main.tex", "80,000", "70,000"),
        ("verdicts.md", "**holds**", "**stronger**"),
    ],
)
def test_a_changed_conclusion_with_a_new_digest_is_caught(artifact, desk, name, old, new):
    edit(artifact / name, old, new)
    reseal(artifact)
    assert faults(desk.check(artifact)) == {("recomputed", name): "differs"}


def test_a_table_that_nothing_gives_is_caught(artifact, desk):
    write(artifact, {"tables/invented.tex": "70,000"})
    reseal(artifact)
    assert faults(desk.check(artifact)) == {("recomputed", "tables/invented.tex"): "differs"}


def test_another_versions_wording_is_no_difference(artifact, desk):
    edit(artifact / "verdicts.md", "These verdicts", "The verdicts")
    reseal(artifact)
    amend(artifact, curvebench_version="0.1.9")
    assert faults(desk.check(artifact)) == {("recomputed", "verdicts.md"): "not-comparable"}


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"format": 2}, "needs a newer curvebench"),
        ({"kernel_dirs": ["../work"]}, "is not a path within the artifact"),
        ({"records": ["records/other.json"]}, "records/other.json has no digest"),
    ],
)
def test_a_bad_manifest_is_named(artifact, desk, fields, complaint):
    amend(artifact, **fields)
    assert complaint in desk("artifact", "check", artifact, status=2).stderr


def test_a_link_out_of_it_is_not_followed(artifact, desk):
    (artifact / "kernels").mkdir()
    (artifact / "kernels/mine").symlink_to(desk.folder)
    amend(artifact, kernel_dirs=["kernels/mine"], links={"kernels/mine": str(desk.folder)})
    amend(artifact, curvebench_version="0.1.9")
    last = desk.check(artifact, "--rerun")["findings"][-1]
    assert (last["check"], last["reason"]) == ("rerun", "kernels/mine leads out of the artifact.")


def test_create_loses_nothing_and_leaves_nothing_when_it_refuses(made, shared_desk):
    def refusal(folder, *arguments):
        return shared_desk("artifact", "create", folder, *arguments, status=2).stderr

    assert "is not empty" in refusal("tex", *CREATE)
    run = json.loads((shared_desk.folder / "run.json").read_text())
    run["results"][0]["samples"][0][0] += 1
    table = (shared_desk.folder / "tex/main.toml").read_text()
    files = {
        "forged.json": json.dumps(run),
        "tex/typo.toml": table.replace("ext-mine", "ext-min"),
        "tex/signed.toml": f"{table}# Ask Alice.\n".encode("utf-16"),
    }
    before = contents(write(shared_desk.folder, files))
    assert "both are the run" in refusal("new", "--record", "run.json", "forged.json")
    assert "tex/typo.toml" in refusal("new", "--record=run.json", "--table=tex/typo.toml")
    signed = ("--record=run.json", "--table=tex/signed.toml")
    assert "tex/signed.toml:6 names 'Alice'" in refusal("new", *signed)
    assert contents(shared_desk.folder) == before
    shared_desk("artifact", "create", "new", *signed, "--allow=alice")


def test_a_host_that_is_named_after_its_processor_needs_no_allowing(desk):
    write(desk.folder, {"run.json": json.dumps(run_of() | {"host": make_host("epyc")})})
    desk("artifact", "create", "out", "--record=run.json")
    assert "EPYC" in (desk.folder / "out/README.md").read_text()


def test_records_alone_give_a_table_of_all_their_results(desk):
    runs = {f"{n}.json": json.dumps(run_of() | {"host": make_host(f"lab-{n}")}) for n in "ab"}
    write(desk.folder, runs)
    told = desk("artifact", "create", ".out", "--record", *runs).stderr
    assert "no --kernel-dir holds curve25519.scalarmult.ext-mine" in told
    artifact = desk.folder / ".out"
    records = [json.loads((artifact / n).read_text()) for n in manifest_of(artifact)["records"]]
    assert [each["host"]["name"] for each in records] == ["zen3", "zen3.2"]
    assert "100,000" in (artifact / "tables/results.tex").read_text()
    assert desk.check(artifact)["verdict"] == "agrees"

"""Which revisions of a registered repository a job gets, and under which ids."""

import shutil
from types import SimpleNamespace

import pytest

from curvebench.errors import CurvebenchError
from curvebench.protocol.jobs import Job
from curvebench_worker.projects.registry import read_registrations
from curvebench_worker.projects.revisions import fetch_revisions
from curvebench_worker.service.measuring import Offer
from tests.support.processes import free_port
from tests.support.projects import X25519, manifest, repository, slow_down
from tests.support.repositories import commit, git
from tests.worker.external.folders import example, toy_folder, write


@pytest.fixture
def origin(tmp_path):
    repository(tmp_path / "origin")
    return tmp_path / "origin"


@pytest.fixture
def fetch(tmp_path, origin):
    def revisions(revision=None, baseline=None, *, refs=(), place=origin):
        project = read_registrations([f"lib={place}"], refs)["lib"]
        with fetch_revisions(project, revision, baseline, tmp_path / "cache") as found:
            return found if baseline else found[0]

    return revisions


def refusal(fetch, *arguments, **options):
    with pytest.raises(CurvebenchError) as error:
        fetch(*arguments, **options)
    return str(error.value)


def test_only_the_default_branchs_head_is_no_trial(origin, fetch):
    first = fetch()[0]
    assert (first.trial, first.tags, first.depth) == (False, ["v1"], 1)
    head = slow_down(origin)
    git(origin, "switch", "--quiet", "--create", "topic/x")
    topic = slow_down(origin, 3)
    git(origin, "switch", "--quiet", "main")

    found = {text: fetch(text)[0] for text in ("main", head[:8], "v1", "HEAD~1", "topic/x")}
    assert {text: (r.commit, r.trial, r.on_default_branch) for text, r in found.items()} == {
        "main": (head, False, True),
        head[:8]: (head, False, True),
        "v1": (first.commit, True, True),
        "HEAD~1": (first.commit, True, True),
        "topic/x": (topic, True, False),
    }


def test_only_the_operators_refs_may_be_built(origin, fetch):
    proposed = slow_down(origin)
    git(origin, "update-ref", "refs/pull/7/head", proposed)
    git(origin, "reset", "--quiet", "--hard", "v1")

    assert fetch("pull/7/head", refs=["refs/heads/main refs/pull/*/head"])[0].commit == proposed
    # The mirror has it now.
    for text in ("pull/7/head", "refs/pull/7/head", proposed, "FETCH_HEAD"):
        assert "lib has no revision" in refusal(fetch, text)
    assert "no default branch" in refusal(fetch, refs=["refs/tags/*"])
    assert "has no commit in" in refusal(fetch, refs=["refs/heads/release"])


def test_a_deleted_branch_is_gone_and_a_branch_cannot_pass_for_a_commit(origin, fetch):
    first = git(origin, "rev-parse", "HEAD")
    git(origin, "switch", "--quiet", "--create", first[:10])
    other = slow_down(origin)
    git(origin, "switch", "--quiet", "main")
    assert (fetch(first[:10])[0].commit, fetch(other)[0].commit) == (first, other)

    git(origin, "branch", "--quiet", "--delete", "--force", first[:10])
    assert "lib has no revision" in refusal(fetch, other)


def test_an_unknown_revision_gets_the_nearest_names(fetch):
    assert refusal(fetch, "mian").endswith("The nearest: main.")
    assert "has no revision 'v1~5'" in refusal(fetch, "main", "v1~5")


def test_an_unreachable_repository_keeps_its_address_to_itself(tmp_path, fetch, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for place in (f"http://me:hunter2@127.0.0.1:{free_port()}/private.git", tmp_path / "private"):
        reason = refusal(fetch, place=place)
        assert reason.startswith("The repository of lib cannot be fetched: fatal:")
        assert "hunter2" not in reason
        assert "private" not in reason


def test_a_damaged_mirror_is_fetched_again(tmp_path, origin, fetch):
    fetch()
    [mirror] = (tmp_path / "cache/mirrors").glob("*/")
    (mirror / "refs/heads/main.lock").touch()
    head = slow_down(origin)

    assert fetch()[0].commit == head


def test_a_new_benchmark_needs_no_restart_and_a_repository_cannot_choose_its_name(origin, fetch):
    text = manifest(top='name = "other"') + 'keygen = "public_key(public, secret)"'
    commit(write(origin, {"curvebench.toml": text}))
    (_, before), (_, after) = fetch("main", "v1")

    assert list(before.catalogue.entries) == [X25519]
    assert list(after.catalogue.entries) == [X25519, "curve25519.keygen.ext-lib"]


def test_the_other_layouts_get_ids_of_the_project_too(origin, fetch):
    toy_folder(origin / "own")
    example(origin / "sandy2x", "supercop")
    commit(origin)

    def ids(folder):
        return list(fetch(place=f"{origin}#{folder}")[1].catalogue.entries)

    assert ids("own") == ["toy.scalarmult.ext-lib+a"]
    assert ids("sandy2x/") == [f"{X25519}+sandy2x"]
    assert refusal(fetch, place=f"{origin}#absent").endswith("has no folder lib/absent.")


def test_a_commit_from_before_the_manifest_borrows_the_default_branchs(origin, fetch):
    git(origin, "rm", "--quiet", "curvebench.toml")
    old = commit(origin)
    commit(write(origin, {"curvebench.toml": manifest(sources='"glue.c"'), "glue.c": ""}))

    for _, version in fetch(old, old):
        checkout = version.catalogue.entries[X25519].checkout
        assert (checkout.commit, checkout.borrowed) == (old, ["curvebench.toml", "glue.c"])


def test_a_commit_cannot_reach_beyond_itself(tmp_path, origin, fetch):
    commit(write(origin, {"curvebench.toml": manifest(root='".."')}))
    assert "lib/curvebench.toml: `root` leads out of the repository" in refusal(fetch)

    shutil.move(origin / "curvebench.toml", tmp_path / "outside")
    (origin / "curvebench.toml").symlink_to(tmp_path / "outside")
    commit(origin)
    assert "which is no part of the commit" in refusal(fetch)


def test_a_submodule_is_named_as_left_out(origin, fetch):
    head = git(origin, "rev-parse", "HEAD")
    git(origin, "update-index", "--add", "--cacheinfo", f"160000,{head},vendor/tests")
    git(origin, "commit", "--quiet", "--message", "Add a submodule")

    assert fetch()[1].catalogue.entries[X25519].skipped == ["the submodule vendor/tests"]


@pytest.mark.parametrize(
    ("projects", "refs", "words"),
    [
        (["https://example.org/lib.git"], [], "takes NAME=GIT_URL"),
        (["a+b=/x"], [], "takes NAME=GIT_URL"),
        (["a=--upload-pack=x"], [], "takes NAME=GIT_URL"),
        (["ext-a=/x"], [], "Choose another name"),
        (["a=/x#../y"], [], "must lie within"),
        (["a=/x", "a=/y"], [], "two repositories are called a"),
        (["a=/x"], ["main"], "takes whole names"),
    ],
)
def test_a_bad_registration_is_refused(projects, refs, words):
    assert words in refusal(read_registrations, projects, refs)


def test_a_kernel_folder_cannot_have_a_projects_ids(tmp_path):
    offer = Offer([example(tmp_path / "lib")], read_registrations(["lib=/x"], []))
    assert "an id of the project lib" in refusal(offer.report)


def test_a_projects_job_does_not_run_without_the_sandbox(tmp_path, origin, cache, monkeypatch):
    (write(tmp_path / "tools", {"bwrap": "#!/bin/sh\nexit 1"}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "tools"), prepend=":")
    monkeypatch.setenv("CURVEBENCH_CACHE_DIR", str(cache))
    commit(write(origin, {"curvebench.toml": manifest(command=f'"touch {tmp_path}/ran"')}))
    asked = {"revision": None, "suite": None, "benchmarks": ["*"], "toolchains": ["gcc"]}
    job = Job.model_construct(project="lib", **asked)
    keeper = SimpleNamespace(on_progress=lambda *_: None, unsent_lines=[])
    offer = Offer([], read_registrations([f"lib={origin}"], []))

    assert "runs only in the sandbox" in refusal(offer.measure, job, keeper)
    assert not (tmp_path / "ran").exists()

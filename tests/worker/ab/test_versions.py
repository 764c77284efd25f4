"""What `curvebench ab` takes for a side: folders, revisions, and our own kernels."""

import shutil

import pytest

from curvebench.core.resources import KERNELS
from curvebench.errors import CurvebenchError
from curvebench_worker.ab.versions import choose, read_versions, split_revision
from curvebench_worker.settings import WorkerSettings
from curvebench_worker.workbench import Workbench
from tests.support.kernel_trees import copy_kernels
from tests.support.records import TED
from tests.support.repositories import commit, git
from tests.worker.external.folders import CURVE25519_CHECKSUMS, example, toy_folder, write

TOY = "toy.scalarmult.ext-a"


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def build(tmp_path, cache):
    def of(version, id_=None):
        bench = Workbench(WorkerSettings(state_dir=tmp_path, cache_dir=cache), version.catalogue)
        entry = version.catalogue.entries[id_] if id_ else sole(version)
        return bench.build(entry, bench.toolchain(None)).build

    return of


def sole(version):
    [entry] = version.catalogue.entries.values()
    return entry


def refusal(*sides):
    with pytest.raises(CurvebenchError) as caught, read_versions(sides[0], sides[-1]):
        pass
    assert "curvebench-ab-" not in str(caught.value)
    return str(caught.value)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("k", ("k", None)),
        ("k@v1", ("k", "v1")),
        ("k@HEAD@{1}", ("k", "HEAD@{1}")),
        ("k@@", ("k", "@")),
        ("k@origin/a@b", ("k", "origin/a@b")),
        ("a@b", ("a@b", None)),
        ("a@b@main", ("a@b", "main")),
        ("a@b/gone@origin/main", ("a@b/gone", "origin/main")),
        ("@main", ("", "main")),
    ],
)
def test_an_at_sign_may_belong_to_the_folder_or_the_revision(tmp_path, text, expected):
    for name in ("k", "a", "a@b"):
        (tmp_path / name).mkdir()
    assert split_revision(text) == expected


def test_a_revision_is_exported_and_the_checkout_is_left_alone(tmp_path, monkeypatch):
    folder = toy_folder(tmp_path / "repo/deep/k@1", "old $Format:%H$")
    write(tmp_path / "repo", {".gitattributes": "*.c export-ignore export-subst\n"})
    first = commit(tmp_path / "repo")
    git(folder, "tag", "-a", "-m", "One.", "v1")
    write(folder, {"a.c": "uncommitted"})
    before = contents(tmp_path / "repo")
    monkeypatch.setenv("GIT_DIR", "as-in-a-hook")
    with read_versions("repo/deep/k@1@v1", "repo/deep/k@1") as (old, new):
        assert (old.commit, new.commit) == (first, None)
        assert list(old.catalogue.entries) == list(new.catalogue.entries) == [TOY]
        assert (sole(old).folder / "a.c").read_text() == "old $Format:%H$"
        assert (sole(new).folder / "a.c").read_text() == "uncommitted"
    assert not sole(old).folder.exists()
    assert contents(tmp_path / "repo") == before


def test_a_folder_may_be_gone_from_the_working_tree(tmp_path):
    toy_folder(tmp_path / "repo/old")
    commit(tmp_path / "repo")
    (tmp_path / "repo/old").rename(tmp_path / "repo/new")
    with read_versions("repo/old@HEAD", "repo/new") as versions:
        assert choose(versions, ["*"], None) == [[TOY], [TOY]]


@pytest.mark.parametrize(
    ("side", "cause"),
    [
        ("repo/k@v9", "has no commit 'v9'"),
        ("repo/k@HEAD:k", "has no commit"),
        ("repo/k@^HEAD", "has no commit"),
        ("repo/k@--all", "looks like an option"),
        ("repo/k@", "write a revision"),
        ("repo/other@HEAD", "has no folder"),
        ("repo/k/a.c@HEAD", "repo/k/a.c is a file"),
        ("repo/k/catalogue@HEAD", "repo/k/catalogue holds no kernel"),
        ("plain@HEAD", "no git checkout"),
        ("absent", "does not exist"),
        ("", "give a folder"),
    ],
)
def test_a_bad_side_is_named_with_its_cause(tmp_path, monkeypatch, side, cause):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    toy_folder(tmp_path / "plain")
    commit(toy_folder(tmp_path / "repo/k").parent)
    message = refusal("plain", side)
    assert message.startswith(f"The candidate, {side!r}: ")
    assert cause in message


@pytest.mark.parametrize("target", ["../../outside.h", "{tmp_path}/repo/k/a.c"])
def test_a_link_that_leaves_the_commit_is_refused(tmp_path, target):
    write(tmp_path, {"outside.h": ""})
    (toy_folder(tmp_path / "repo/k") / "x.h").symlink_to(target.format(tmp_path=tmp_path))
    commit(tmp_path / "repo")
    assert "x.h is a link to" in refusal("repo/k@HEAD")


def test_a_submodule_is_exported_at_its_commit_or_refused(tmp_path):
    folder = toy_folder(tmp_path / "repo")
    commit(write(folder / "lib", {"field.h": "old"}))
    commit(folder)
    commit(write(folder / "lib", {"field.h": "new"}))
    with read_versions("repo@HEAD", "repo") as (old, _):
        assert (sole(old).folder / "lib/field.h").read_text() == "old"
    shutil.rmtree(folder / "lib/.git")
    assert "lib is a submodule" in refusal("repo@HEAD")


@pytest.mark.parametrize("root", ["", "crypto_scalarmult/curve25519/mine"])
def test_a_supercop_revision_keeps_its_id_checksums_and_program(tmp_path, build, root):
    primitive = write(tmp_path / "tree/crypto_scalarmult/curve25519", CURVE25519_CHECKSUMS)
    folder = example(primitive / "mine")
    if not root:
        (primitive / "shared").mkdir()
        (folder / "x25519.h").rename(primitive / "shared/x25519.h")
        (folder / "x25519.h").symlink_to("../shared/x25519.h")
    commit(tmp_path / "tree" / root)
    with read_versions(f"{folder}@HEAD", str(folder)) as (old, new):
        assert (sole(old).benchmark, new.renamed) == (sole(new).benchmark, [])
        assert sole(old).supercop.checksums.keys() == CURVE25519_CHECKSUMS.keys()
        assert build(old) == build(new)


@pytest.mark.parametrize("layout", ["supercop", "curvebench"])
def test_a_copy_under_another_name_has_the_same_id_and_program(tmp_path, build, layout):
    shutil.copytree(example(tmp_path / "one", layout), tmp_path / "far away/two")
    with read_versions("one", "far away/two") as (old, new):
        assert choose((old, new), [], "external") == [["curve25519.scalarmult.ext-one"]] * 2
        assert build(old) == build(new)


def test_implementations_keep_their_names_where_a_match_would_be_a_guess(tmp_path):
    for name in ("one", "two/a", "two/b"):
        example(tmp_path / name)
    example(tmp_path / "named", files={"curvebench.toml": 'name = "other"'})
    for candidate in ("two", "named"):
        with read_versions("one", candidate) as versions:
            before, after = choose(versions, ["*"], None)
            assert set(before).isdisjoint(after)


def test_a_pattern_need_only_match_on_one_side(tmp_path):
    toy_folder(tmp_path / "old")
    added = '[benchmarks."toy.scalarmult.b"]\nsource = "a.c"'
    toy_folder(tmp_path / "new", files={"catalogue/b.toml": added})
    with read_versions("old", "new") as versions:
        chosen = choose(versions, [TOY, "toy.scalarmult.b"], None)
        assert chosen == [[TOY], [TOY, "toy.scalarmult.ext-b"]]
        with pytest.raises(CurvebenchError, match="The baseline has none"):
            choose(versions, ["*.ext-b"], None)
        with pytest.raises(CurvebenchError, match="wnaf5"):
            choose(versions, [TED], None)


@pytest.mark.slow
def test_our_own_kernels_are_built_with_todays_harness_and_vectors(tmp_path, build):
    outdated = {"harness/main.c": "#error", "harness/gone.c": "#error", "vectors/p256.json": "{}"}
    commit(write(copy_kernels(tmp_path / "repo/kernels"), outdated).parent)
    with read_versions("repo/kernels@HEAD", str(KERNELS)) as (old, new):
        assert choose((old, new), [TED], None) == [[TED], [TED]]
        assert build(old, TED) == build(new, TED)
        vectors = (root / "vectors/p256.json" for root in (old.catalogue.root, KERNELS))
        assert len({path.read_bytes() for path in vectors}) == 1
    assert "Only repo/kernels is a version" in refusal(str(toy_folder(tmp_path)), "repo/kernels")

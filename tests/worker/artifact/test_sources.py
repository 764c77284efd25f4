"""An artifact holds the very code that was measured, in each layout, and builds it elsewhere."""

import json
import shutil

import pytest

from tests.support.artifacts import contents, manifest_of, reseal
from tests.support.projects import project
from tests.support.repositories import commit, git
from tests.worker.external.folders import (
    CURVE25519_CHECKSUMS,
    SHA512_CHECKSUM,
    edit,
    example,
    toy_folder,
    write,
)
from tests.worker.external.test_supercop_tree import ed25519_on_the_trees_hash, sha512

pytestmark = pytest.mark.slow


def measure(desk, folder, pattern="*.ext-*", *options, **more):
    kernel = ("--kernel-dir", folder)
    desk("run", pattern, *kernel, "--budget=0", "--output=run.json", *options, **more)
    return ("--record=run.json", *kernel)


def rebuilt(desk, artifact, **more):
    """What a rerun built and found, which no noise can change."""
    report = desk.check(artifact, "--rerun", "--output=again", **more)
    assert {each["verdict"] for each in report["findings"]} == {"agrees"}
    [again] = desk.folder.glob("again/*.json")
    return facts(again), report["reruns"][0]


def facts(file):
    return {
        each["benchmark"]: (
            each["status"],
            each["build"]["source_sha256"],
            each["build"]["sandboxed"],
            each["checks"]["known_answers"],
        )
        for each in json.loads(file.read_text())["results"]
    }


def below_its_primitive(folder):
    primitive = write(folder / "curve25519", CURVE25519_CHECKSUMS)
    return example(primitive / "ref"), "*.scalarmult.ext-*"


def in_a_tree_with_subroutines(folder):
    hashes = write(folder / "crypto_hash/sha512", SHA512_CHECKSUM)
    sha512(hashes / "ref")
    sha512(hashes / "unbuilt", "not C")
    write(folder, {"crypto_dh/ed25519/unrelated": "", "s2n-bignum/x86/a/unrelated.S": ".globl x_y"})
    return ed25519_on_the_trees_hash(folder), "*.verify.ext-sign-ref"


def project_below_its_root(folder):
    keys = {"root": '".."', "command": '"../build.sh"', "link": '"../libexample.a"'}
    project(folder, {"build.sh": "#!/bin/sh\nmake -C ..\n", ".gitignore": "unrelated\n"}, **keys)
    write(
        folder, {"unrelated": "", "bench/curvebench.toml": (folder / "curvebench.toml").read_text()}
    )
    (folder / "curvebench.toml").unlink()
    (folder / "build.sh").chmod(0o755)
    (folder / "x25519.h").rename(folder / "ladder.h")
    (folder / "x25519.h").symlink_to("ladder.h")
    git(folder, "init", "--quiet")
    commit(folder)
    return folder / "bench", "*.ext-*"


@pytest.mark.parametrize(
    "layout", [below_its_primitive, in_a_tree_with_subroutines, project_below_its_root]
)
def test_each_layout_gives_the_same_ids_code_and_checks_without_its_folder(desk, layout):
    options = measure(desk, *layout(desk.folder / "code"))
    desk("artifact", "create", "artifact", *options)
    shutil.rmtree(desk.folder / "code")
    artifact = desk.folder / "artifact"
    assert [name for name in contents(artifact) if "unrelated" in name or "unbuilt" in name] == []
    # As a zip file may.
    for file in artifact.rglob("*.sh"):
        file.chmod(0o644)
    assert rebuilt(desk, artifact)[0] == facts(desk.folder / "run.json")


def test_code_that_changed_after_the_run_is_refused(desk):
    options = measure(desk, toy_folder(desk.folder / "toy"))
    (odd := desk.folder / "toy/caf\udce9.txt").touch()
    assert "is not UTF-8" in desk("artifact", "create", "artifact", *options, status=2).stderr
    odd.unlink()
    edit(desk.folder / "toy/a.c", "3000", "2000")
    told = desk("artifact", "create", "artifact", *options, status=2).stderr
    assert "toy.scalarmult.ext-a: Its sources have changed since the run." in told
    assert not (desk.folder / "artifact").exists()


def test_a_source_that_changed_in_the_artifact_is_caught_even_with_a_new_digest(desk):
    desk("artifact", "create", "artifact", *measure(desk, toy_folder(desk.folder / "toy")))
    artifact = desk.folder / "artifact"
    edit(artifact / "kernels/toy/a.c", "3000", "2999")
    assert (
        "kernels/toy/a.c: It has changed." in desk("artifact", "check", artifact, status=1).stdout
    )
    reseal(artifact)
    [result] = rebuilt(desk, artifact)[1]["results"]
    assert result["verdict"] == "differs"
    assert result["reason"] == "Its sources are not those that the record measured."


def test_a_name_in_a_source_is_refused_and_in_a_leftover_is_left_out(desk):
    folder = toy_folder(desk.folder / "toy", files={"build.log": f"cc {desk.home}/a.c"})
    edit(folder / "a.c", "#include <string.h>", "#include <string.h> // by Alice")
    options = measure(desk, folder)
    told = desk("artifact", "create", "artifact", *options, status=2).stderr
    assert f"{folder}/a.c:2 names 'Alice'" in told
    told = desk("artifact", "create", "artifact", *options, "--allow=alice").stderr
    assert f"{folder}/build.log:1 names '{desk.home}', so it is left out." in told
    assert sorted(contents(desk.folder / "artifact/kernels/toy")) == ["a.c", "catalogue/a.toml"]


def test_an_author_may_work_inside_the_project(desk):
    options = measure(desk, project(desk.folder))
    write(desk.folder, {"paper.pdf": "", "paper.log": str(desk.folder)})
    for name in ("first", "second"):
        desk("artifact", "create", name, *options)
    artifact = desk.folder / "first"
    assert contents(artifact) == contents(desk.folder / "second")
    assert not (artifact / "kernels/work/run.json").exists()
    found, check = rebuilt(desk, artifact)
    [(_, measured, *_)], [(_, built, *_)] = facts(desk.folder / "run.json").values(), found.values()
    assert manifest_of(artifact)["source_hashes"] == {measured: built}
    assert "sources" not in check["results"][0]["reason"]
    assert "built the same program" in check["notes"][-1]


def test_its_toolchain_is_used_only_if_the_reviewer_adopts_it(desk):
    write(desk.home, {"tools.toml": 'small = { compiler = "gcc", flags = ["-O1"] }\n'})
    own = {"CURVEBENCH_TOOLCHAINS_FILE": str(desk.home / "tools.toml")}
    options = measure(desk, toy_folder(desk.folder / "toy"), "*.ext-a", "--toolchain=small", **own)
    desk("artifact", "create", "artifact", *options, **own)
    artifact = desk.folder / "artifact"
    report = desk.check(artifact, "--rerun")
    assert report["verdict"] == "not-comparable"
    assert "There is no toolchain 'small' here" in report["findings"][-1]["reason"]
    adopted = {"CURVEBENCH_TOOLCHAINS_FILE": str(artifact / "toolchains.toml")}
    assert rebuilt(desk, artifact, **adopted)[0] == facts(desk.folder / "run.json")


def test_without_a_sandbox_nothing_of_it_runs(desk):
    desk("artifact", "create", "artifact", *measure(desk, toy_folder(desk.folder / "toy")))
    write(desk.home, {"bin/bwrap": "#!/bin/sh\nexit 1\n"})
    (desk.home / "bin/bwrap").chmod(0o755)
    report = desk.check("artifact", "--rerun", PATH=f"{desk.home}/bin:{desk.variables['PATH']}")
    assert (report["verdict"], report["reruns"]) == ("not-comparable", [])
    assert "runs only in the sandbox" in report["findings"][-1]["reason"]

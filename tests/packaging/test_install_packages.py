"""What the installing scripts say on a machine where they cannot install."""

import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def on_bare_machine(tmp_path, bare_path):
    # A copy, so that a Node installed beside the scripts is not found.
    shutil.copytree(SCRIPTS, tmp_path / "scripts")

    def run(script, *arguments):
        command = [tmp_path / "scripts" / script, *arguments]
        return subprocess.run(command, env={"PATH": bare_path}, capture_output=True, text=True)

    return run


def test_one_command_names_everything_that_is_missing(on_bare_machine):
    done = on_bare_machine("install-packages", "python", "compiler", "--optional", "peers")
    assert done.returncode == 1
    assert done.stderr.endswith(
        "apt-get update && apt-get install --no-install-recommends "
        "python3-venv gcc libc6-dev libssl-dev libsodium-dev libgmp-dev "
        "libsecp256k1-dev nettle-dev\n"
    )


def test_optional_packages_are_named_and_stop_nothing(on_bare_machine):
    done = on_bare_machine("install-packages", "--optional", "peers")
    assert done.returncode == 0
    assert "Going on without: libssl-dev libsodium-dev" in done.stderr


def test_an_unknown_group_is_named(on_bare_machine):
    done = on_bare_machine("install-packages", "peer")
    assert done.returncode == 2
    assert "unknown group 'peer'" in done.stderr


def test_without_node_the_command_is_not_run_and_the_versions_are_named(on_bare_machine):
    done = on_bare_machine("with-node", "bash", "-c", "echo ran")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Node 20.19+ or 22.12+ (found: none)" in done.stderr

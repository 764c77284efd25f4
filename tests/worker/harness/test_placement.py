"""A launch runs on pages of its own, so that no file's place in memory is common to a run."""

import signal
import subprocess
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    path = tmp_path_factory.mktemp("placement") / "driver"
    sources = [Path(__file__).with_name("placement_driver.c"), "harness/placement.c"]
    command = ["gcc", "-O2", "-D_GNU_SOURCE", "-I.", *sources, "-o", path]
    subprocess.run(command, cwd=KERNELS, check=True)
    return path


def test_code_constants_and_libraries_are_copied(driver):
    owners = subprocess.check_output([driver], text=True).split()
    assert owners == ["shared"] * 3 + ["own"] * 3


def test_the_copies_are_read_only_again(driver):
    done = subprocess.run([driver, "write"], capture_output=True, text=True, check=False)
    assert (done.stdout.count("own"), done.returncode) == (3, -signal.SIGSEGV)

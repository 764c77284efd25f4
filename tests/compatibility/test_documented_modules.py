"""The modules that the manual of 0.1.0 named, beyond those in its interface.json."""

import subprocess
import sys

import pytest

from curvebench import papers
from curvebench.core.catalogue import load_catalogue
from tests.support.records import TED


def test_the_papers_can_be_read_from_python():
    figures = papers.figures_for(load_catalogue().entries[TED].benchmark)
    assert {figure.paper for figure in figures} == {"longa-gebotys"} < set(papers.load_papers())
    assert all(figure in papers.published_figures() for figure in figures)


@pytest.mark.parametrize(
    ("module", "words"),
    [
        ("curvebench.api.openapi", '"/api/v1/jobs"'),
        ("curvebench.database.revise", "Drafts the next migration"),
    ],
)
def test_a_command_keeps_its_name(module, words, tmp_path):
    command = [sys.executable, "-m", module]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert words in done.stdout + done.stderr

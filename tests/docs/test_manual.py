"""The manual's links lead somewhere, and its commands, options and make targets exist."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

from curvebench.cli.main import build_app
from curvebench.core.papers import including, published_claims
from curvebench.core.reference_runs import read_compressed
from curvebench.importers.table_file import read_table_file, write_table
from tests.docs.pages import PAGES, README, blocks, commands
from tests.support.checkout import ROOT

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))

# Installed, built, or frozen with an earlier release.
NOT_OUR_FOLDERS = {"__pycache__", "dist", "node_modules", "releases", "target"}

# For each `python -m` command: arguments with which it changes nothing, its status and a word of
# its output. Some would take `--help` for the name of something to write.
HARMLESS_STARTS = {
    "curvebench.api.openapi": ([], 0, "/api/v1/jobs"),
    "curvebench.database.revise": ([], 1, "Drafts the next migration"),
    "http.server": (["--help"], 0, "--directory"),
    "scripts.scale": (["--help"], 0, "--keep"),
    "tests.kernels.write_vectors": ([], 0, ""),
    "venv": (["--help"], 0, "ENV_DIR"),
}


def spans(page):
    return [span for block in blocks(page) for span in block.children or []]


def links(page):
    targets = (span.attrGet("href") or span.attrGet("src") for span in spans(page))
    for target in targets:
        if target and "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code_lines(page):
    fenced = (block.content for block in blocks(page) if block.info == "sh")
    inline = (span.content for span in spans(page) if span.type == "code_inline")
    return [line for code in (*fenced, *inline) for line in commands(code)]


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file), file


def files_outside_the_manual():
    """The checkout's own files, found without Git, which an unpacked archive lacks."""
    for folder, subfolders, names in os.walk(ROOT):
        subfolders[:] = [
            name
            for name in subfolders
            if name not in NOT_OUR_FOLDERS
            and Path(folder, name) != ROOT / "build"
            and (name == ".ci" or not name.startswith("."))
        ]
        yield from (Path(folder, name) for name in names if Path(folder, name) not in PAGES)


def test_other_files_name_pages_and_headings_that_exist():
    references = [
        (file, page.decode(), anchor.decode())
        for file in files_outside_the_manual()
        if file.is_file()
        for page, anchor in re.findall(rb"\b(docs/[\w/-]+\.md)(?:#([\w-]+))?", file.read_bytes())
    ]
    assert references
    assert [
        (file, page, anchor)
        for file, page, anchor in references
        if ROOT / page not in PAGES or (anchor and anchor not in anchors(ROOT / page))
    ] == []


def test_readme_leads_to_every_page():
    linked = {file for file, _ in links(README)}
    assert [page for page in PAGES[1:] if not {page, page.parent} & linked] == []


@each_page
def test_commands_and_options_exist(page):
    root = typer.main.get_command(build_app())
    for line in code_lines(page):
        for arguments in re.findall(r"(?:^ *|bin/|api )curvebench ([^|#;&$]*)", line):
            command, words = root, arguments.split()
            while words and hasattr(command, "commands") and words[0][0].islower():
                assert words[0] in command.commands, line
                command = command.commands[words.pop(0)]
            known = {name for each in command.params for name in each.opts + each.secondary_opts}
            assert set(re.findall(r"(?<![\w-])--[\w-]+", arguments)) <= known | {"--help"}, line


@each_page
def test_make_targets_exist(page):
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    named = re.findall(r"^make ([a-z][a-z-]*)", "\n".join(code_lines(page)), re.MULTILINE)
    assert set(named) <= set(targets)


def python_modules():
    code = "\n".join(line for page in PAGES for line in code_lines(page))
    return sorted(set(re.findall(r"python3? -m ([\w.]+)", code)))


@pytest.mark.parametrize("module", python_modules())
def test_python_modules_start(module):
    arguments, status, word = HARMLESS_STARTS[module]
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == status, done.stderr
    assert word in done.stdout + done.stderr


def test_the_example_of_a_paper_loads(tmp_path):
    _, example = (
        block.content for block in blocks(ROOT / "docs/claims.md") if block.info == "toml"
    )
    (file := tmp_path / "example.toml").write_text(example)
    with including([file]):
        claim = published_claims()[0]
    assert claim.ratios[0].values[0].low == pytest.approx(164.1 / 190, abs=1e-3)


def test_the_example_of_a_table_file_fits_a_page(tmp_path):
    page = blocks(ROOT / "docs/tables.md")
    for name in ("table.toml", "quoted.csv"):
        (tmp_path / name).write_text(next(b.content for b in page if name.endswith(f".{b.info}")))
    run = read_compressed(ROOT / "results/reference/zen5.json.gz")
    texts = write_table(read_table_file(tmp_path / "table.toml"), [run])
    assert re.findall(r"@misc\{(.*),", texts[".bib"]) == ["aws-lc", "example"]
    assert "% The table is" not in texts[".tex"]

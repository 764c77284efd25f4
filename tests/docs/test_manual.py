"""The manual's links lead somewhere, and its commands, options and make targets exist."""

import re
from pathlib import Path

import pytest
import typer.main
from markdown_it import MarkdownIt

from curvebench.cli.main import build_app

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text())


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
    return [line for code in (*fenced, *inline) for line in code.replace("\\\n", "").splitlines()]


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file), file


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

"""The manual's pages, parsed."""

from markdown_it import MarkdownIt

from tests.support.checkout import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text())


def commands(code):
    """The lines of a shell block, with continued ones joined."""
    return code.replace("\\\n", "").splitlines()

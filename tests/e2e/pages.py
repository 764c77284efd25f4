"""Finds the parts of the dashboard's pages."""

import os
import re
import subprocess

from playwright.sync_api import expect

from tests.support.checkout import ROOT

AXE = ROOT / "frontend" / "node_modules" / "axe-core" / "axe.min.js"


def row(page, benchmark):
    """In the list of curves, the row of the curve that it leads; elsewhere, its own."""
    named = page.get_by_role("row").filter(has=page.get_by_text(benchmark, exact=True))
    return named.or_(page.locator(f'tr[data-benchmark="{benchmark}"]'))


def measured(page, benchmark):
    return row(page, benchmark).locator("td").filter(has=page.locator("a[href*='/result?']"))


def published(page, benchmark):
    return row(page, benchmark).locator("[data-published]")


def row_names(page):
    return page.locator("tbody th[scope=row] > p:first-child")


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def fastest(page):
    """The leaders: of the best-known curves on the overview, and of all in the list of curves."""
    return page.get_by_role("region", name=re.compile("^The fastest"))


def open_from_menu(page, name):
    page.get_by_role("button", name="More", exact=True).click()
    page.get_by_role("menuitem", name=name).click()


def chart(page):
    return page.get_by_role("figure")


def job_state(page):
    return page.get_by_role("status", name="State")


def settle(page):
    """Waits until the page holds all that it asked for."""
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    expect(page.get_by_role("status", name=re.compile("^Loading"))).to_have_count(0)
    expect(page.locator("figure [role=img]:empty, [aria-busy=true]")).to_have_count(0)


def download(page, control):
    with page.expect_download() as started:
        control.click()
    return started.value.path().read_bytes().decode()


def choose_benchmarks(page, *patterns):
    page.get_by_label("Chosen benchmarks").check()
    field = page.get_by_label("Benchmarks", exact=True).and_(page.locator("input"))
    for pattern in patterns:
        field.fill(pattern)
        field.press("Enter")
    field.blur()


def as_shown(cycles):
    """For figures of 1,000 or more. Unlike `round`, the page rounds halves up."""
    return f"{int(cycles + 0.5):,}"


def paste(part, cwd=ROOT, **variables):
    """Runs the command that a part of a page shows, in a fresh shell."""
    return subprocess.run(
        ["sh", "-c", part.locator("pre").inner_text()],
        cwd=cwd,
        env={"PATH": "/usr/bin:/bin", "HOME": os.environ["HOME"], **variables},
        capture_output=True,
        text=True,
    )


def serious_findings(page):
    findings = page.evaluate("axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
    return [
        (finding["id"], node["html"], node["failureSummary"])
        for finding in findings
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"][:3]
    ]


def faults_of_access(page):
    """What axe finds in either theme, with all unfolded, and whether it is too wide for a phone."""
    faults = []
    page.locator("details").evaluate_all("(all) => all.forEach((each) => each.open = true)")
    page.evaluate(AXE.read_text())
    for scheme, width in (("dark", 1280), ("light", 390)):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        expect(page.locator("html")).to_have_css("color-scheme", scheme)
        faults += [f"{page.url}, {scheme}: {each}" for each in serious_findings(page)]
    if page.evaluate("document.documentElement.scrollWidth") > 390:
        faults.append(f"{page.url} is wider than a phone")
    return faults

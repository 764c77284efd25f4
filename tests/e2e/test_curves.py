import re

from playwright.sync_api import expect

from tests.e2e.pages import (
    AXE,
    fastest,
    measured,
    open_from_menu,
    region,
    row,
    serious_findings,
    settle,
)
from tests.support.external import external, simulated
from tests.support.records import HASWELL, make_result, make_run

HASWELL_ID = "GenuineIntel-6-60"
ORDINARY = "One call on one thread, in constant time"


def test_each_curve_is_led_by_its_fastest_sound_kernel_of_each_kind(page, server):
    fast, tied, slow, safe, busy, pair, core = (
        f"p256.scalarmult.ext-{name}"
        for name in ("fast", "tied", "slow", "safe", "busy", "pair", "core")
    )
    server.upload(
        make_run(
            external(slow, 90_000),
            external(fast, 50_000),
            external(tied, 50_002),
            external(safe, 70_000, constant_time=True),
            external(busy, 10_000, grade="contended", reason="A neighbour took the core."),
            external(pair, 30_000, threads=2),
            simulated(core, 20_000),
        )
    )
    server.upload(make_run(external(slow, 40_000), processor=HASWELL))
    numbers = fastest(page).locator("data")
    page.goto(f"{server.url}/curves")
    expect(numbers).to_have_text(["70,000", "50,000"])
    expect(measured(page, fast)).to_contain_text(f"Not distinguishable from {tied}")

    page.get_by_role("tab", name="Several threads").click()
    expect(numbers).to_have_text(["30,000"])
    page.get_by_role("tab", name="FPGA").click()
    page.reload()
    expect(numbers).to_have_text(["20,000"])
    expect(row(page, core)).to_contain_text("FPGA cycles")

    page.get_by_role("tab", name="One thread").click()
    page.get_by_label("Processor").select_option("GenuineIntel-6-60")
    expect(numbers).to_have_text(["40,000"])
    expect(fastest(page)).to_contain_text("Haswell")


def test_without_results_the_list_has_the_papers_figures(page, server):
    page.goto(f"{server.url}/curves")
    expect(fastest(page).get_by_role("row", name="ted256189")).to_contain_text(
        re.compile("Not measured.*Longa-Gebotys 2010, Table 8")
    )
    page.goto(f"{server.url}/curves/nothing")
    expect(page.get_by_text("There is no such curve")).to_be_visible()


def test_a_curves_page_keeps_origins_and_classes_apart(page, server):
    build = {
        "compiler": "gcc 12",
        "command": [],
        "libraries": {"openssl": "OpenSSL 3.0 1 May 2025"},
    }
    checks = {
        "known_answers": {"method": "vectors", "outcome": "passed"},
        "constant_time": {"method": "valgrind", "outcome": "no-leak-found"},
    }
    server.upload(
        make_run(
            make_result("curve25519.scalarmult.openssl", 99_000, build=build, checks=checks),
            make_result("curve25519.keygen.openssl", 98_000, build=build, checks=checks),
            make_result("curve25519.scalarmult.ifma", 40_000),
            make_result("curve25519.scalarmult.batch8-ifma", 9_000),
            external("curve25519.scalarmult.ext-safe", 60_000, constant_time=True),
            external("curve25519.scalarmult.ext-fast", 8_000),
        )
    )
    page.goto(f"{server.url}/curves/curve25519")
    expect(page.get_by_role("heading", level=1)).to_have_text("X25519")
    ordinary = region(page, ORDINARY)
    libraries, ours, others = (
        ordinary.locator(f"[data-origin={origin}]") for origin in ("peer", "ours", "external")
    )
    expect(libraries.locator("data")).to_have_text(["99,000", "98,000"])
    expect(libraries).to_contain_text(re.compile("OpenSSL 3.0 Picks its own.*time: taint-checked"))
    expect(ours).to_contain_text("Needs AVX-512 IFMA40,000")
    expect(others.locator("data")).to_have_text(["60,000"])
    # Rivals are unmeasured.
    expect(ordinary.get_by_role("table")).not_to_contain_text("fastest")
    expect(region(page, "Batches of 8, per result").locator("data")).to_have_text(["9,000"])
    expect(region(page, "Variable time").locator("data")).to_have_text(["8,000"])
    expect(region(page, "Along the years")).to_contain_text(
        re.compile("2010.*386,000Intel Core 2 Duo.*2019.*Today40,000Zen 3")
    )
    ordinary.get_by_role("link", name="98,000").click()
    expect(region(page, "Measured")).to_contain_text("98,000")


def test_search_finds_curves_and_benchmarks_by_keyboard(page, server):
    page.goto(server.url)
    settle(page)
    page.keyboard.press("/")
    field, options = page.get_by_role("combobox", name="Curve, library"), page.get_by_role("option")
    field.fill("ladder")
    expect(options.filter(has_text="curve25519.scalarmult.dalek")).to_be_visible()
    page.evaluate(AXE.read_text())
    assert serious_findings(page) == []
    for typed, first in (("x25519", "X25519"), ("OpenSSL", "openssl"), ("sprenkels", "Sprenkels")):
        field.fill(typed)
        expect(options.first).to_contain_text(first)
    field.press("Escape")
    expect(page.get_by_role("button", name="Search")).to_be_focused()

    page.keyboard.press("Control+k")
    field.fill("prime256v1")
    field.press("ArrowDown")
    expect(page.get_by_role("option", selected=True)).to_contain_text("p256.")
    field.press("ArrowUp")
    field.press("Enter")
    expect(page).to_have_url(f"{server.url}/curves/P-256")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_processor_follows_links_through_pages_that_do_not_use_it(page, server):
    kernel = "curve25519.scalarmult.ifma"
    server.upload(make_run(make_result(kernel, 40_000), make_result()))
    server.upload(make_run(make_result(kernel, 50_000), processor=HASWELL))
    page.goto(f"{server.url}/?processor={HASWELL_ID}")
    page.get_by_role("link", name="50,000").click()
    for name in ("Hosts", "Jobs", "Regressions", "Projects"):
        open_from_menu(page, name)
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
    page.get_by_role("link", name="Overview").click()
    page.get_by_role("link", name="X25519").click()
    expect(region(page, ORDINARY).locator("data")).to_have_text(["50,000"])

    page.get_by_role("link", name="Compare", exact=True).click()
    page.get_by_label("Processor", exact=True).select_option("any")
    expect(page.locator("data", has_text="40,000")).to_be_visible()

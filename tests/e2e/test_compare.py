"""Comparisons over uploaded records, whose figures each test chooses."""

import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.e2e.pages import chart, download, measured, published, row, row_names
from tests.support.external import external, simulated
from tests.support.records import HASWELL, JAC, TED, make_result, make_run
from tests.support.typesetting import rows_of

FAST, SLOW, BUSY, WRONG, ABSENT = (f"p256.scalarmult.ext-{name}" for name in "edcba")
PAIR = "p256.scalarmult.ext-pair"


def test_only_sound_results_rank_and_only_among_their_like(page, server):
    server.upload(
        make_run(
            external(FAST, 50_000),
            external(SLOW, 200_000),
            external(PAIR, 20_000, threads=2),
            external(BUSY, 10_000, grade="contended", reason="A neighbour took the core."),
            external(WRONG, status="wrong", reason="Case 3 differs."),
            external(ABSENT, status="unsupported", reason="This processor lacks ADX."),
        )
    )
    page.goto(f"{server.url}/compare?chart=true&more=true")
    expect(measured(page, FAST)).to_contain_text("95%: 49,997 to 50,003")
    expect(page.get_by_role("columnheader", name="Zen 3")).to_contain_text("upload")
    expect(measured(page, BUSY)).to_contain_text(re.compile("contended.*A neighbour.*provisional"))
    expect(measured(page, WRONG)).to_contain_text(re.compile("^wrong.*Case 3 differs"))
    expect(measured(page, ABSENT)).to_contain_text(re.compile("^unsupported.*lacks ADX"))
    expect(page.locator("data")).to_have_count(4)
    expect(chart(page).locator(".measured rect")).to_have_count(4)
    expect(chart(page).locator(".interval line")).to_have_count(4)
    expect(chart(page)).to_contain_text("10,000 (provisional)")

    names = row_names(page)
    expect(names).to_have_text([FAST, SLOW, ABSENT, WRONG, BUSY, PAIR])
    expect(page.get_by_text(re.compile(r"^rank \d"))).to_have_text(["rank 1", "rank 2", "rank 1"])
    page.get_by_role("button", name="Zen 3").press("Enter")
    expect(names).to_have_text([SLOW, FAST, ABSENT, WRONG, BUSY, PAIR])
    page.reload()
    expect(names).to_have_text([SLOW, FAST, ABSENT, WRONG, BUSY, PAIR])

    page.get_by_label("Baseline").select_option(FAST)
    expect(row(page, SLOW).locator("[data-ratio]")).to_contain_text("4.000")
    expect(row(page, PAIR).locator("[data-ratio]")).to_contain_text("across thread counts")
    expect(row(page, BUSY).locator("[data-ratio]")).to_contain_text("provisional")
    expect(chart(page)).to_contain_text("4.000")
    page.get_by_label("Show", exact=True).select_option("cycles")
    expect(chart(page)).to_contain_text("200,000")


def test_filters_and_axes_live_in_the_address(page, server):
    server.upload(make_run(make_result(TED, 80_000), external(FAST, 50_000, constant_time=True)))
    clang = make_result(TED, 95_000, toolchain="clang")
    server.upload(make_run(make_result(TED, 90_000), clang, processor=HASWELL))
    numbers = page.locator("data")
    page.goto(f"{server.url}/compare")
    expect(numbers).to_have_count(4)

    page.get_by_text("More filters").click()
    for label, value in (("Timing", "constant"), ("Origin", "external")):
        page.get_by_label(label, exact=True).select_option(value)
        expect(numbers).to_have_text(["50,000"])
        page.get_by_role("button", name="Clear the filters").click()
        expect(numbers).to_have_count(4)

    page.get_by_label("Curve or field").select_option("ted256189")
    expect(numbers).to_have_count(3)
    page.get_by_label("Processor", exact=True).select_option("GenuineIntel-6-60")
    expect(numbers).to_have_count(2)
    page.get_by_label("Toolchain", exact=True).select_option("clang")
    expect(numbers).to_have_text(["95,000"])
    page.reload()
    expect(numbers).to_have_text(["95,000"])
    page.go_back()
    expect(numbers).to_have_text(["95,000", "90,000"])

    page.get_by_label("Rows", exact=True).select_option("processor")
    expect(row_names(page).first).to_contain_text("Haswell")
    expect(page.get_by_role("columnheader", name=TED).first).to_be_visible()

    page.goto(f"{server.url}/compare?threads=7")
    expect(page.get_by_text("Nothing to compare")).to_be_visible()


def test_the_exports_and_the_saved_chart_hold_what_the_page_shows(page, server):
    server.upload(make_run(make_result(TED, 80_000), make_result(JAC, 80_002), external(FAST)))
    page.goto(f"{server.url}/compare?benchmark=*256189.scalarmult.wnaf5&baseline={TED}")
    expect(row(page, JAC)).to_contain_text("not distinguishable")
    expect(published(page, TED)).to_contain_text(re.compile("Opteron.*Longa-Gebotys 2010, Table 8"))

    request = {"benchmark": "*256189.scalarmult.wnaf5", "baseline": TED, "as_shown": True}
    request["reference"] = True
    for label in ("CSV", "Markdown", "JSON", "LaTeX"):
        link = page.get_by_role("link", name=label, exact=True)
        expected = server.anyone.get("/table", params=request | {"format": label.lower()}).text
        assert "jac256189" in expected
        assert download(page, link) == expected
        assert server.anyone.get(server.url + link.get_attribute("href")).text == expected

    page.get_by_text("These rows as a chart").click()
    saved = download(page, page.get_by_role("button", name="Save as SVG"))
    text = " ".join(ElementTree.fromstring(saved).itertext())
    assert JAC in text
    assert "Diamond: published" in text
    assert "var(" not in saved


def test_fpga_cycles_have_a_tab_of_their_own(page, server):
    core = "p256.scalarmult.ext-core"
    server.upload(make_run(external(FAST, 50_000), simulated(core, 1_300_000)))
    page.goto(f"{server.url}/compare?baseline={FAST}&values=cycles&chart=true&more=true")
    expect(chart(page)).to_contain_text("50,000")
    expect(row_names(page)).to_have_text([FAST])

    page.get_by_role("tab", name="FPGA cycles").click()
    expect(chart(page)).to_contain_text("1,300,000")
    expect(row_names(page)).to_have_text([core])
    page.get_by_label("Show", exact=True).select_option("")
    expect(row(page, core)).to_contain_text("No ratio")


def test_hundreds_of_benchmarks_come_a_page_at_a_time_sorted_as_a_whole(page, server):
    ids = [f"p256.scalarmult.ext-{number}" for number in range(1, 521)]
    ticks = {"toolchain": "gcc", "status": "ok", "clock": "tsc", "checks": make_result()["checks"]}
    server.upload(
        make_run(*(ticks | {"benchmark": id_, "cycles": 9000 - n} for n, id_ in enumerate(ids)))
    )
    page.goto(f"{server.url}/compare")
    pages = page.get_by_role("navigation", name="Pages of rows, above")
    expect(pages).to_contain_text("Rows 1 to 20 of 520")
    pages.get_by_role("button", name="next page").click()
    expect(row_names(page)).to_have_text(ids[20:40])
    page.get_by_role("button", name="Zen 3").click()
    expect(row_names(page)).to_have_text(ids[::-1][:20])


def test_the_latex_export_is_what_the_screen_shows(page, server):
    tied, sodium = "p256.scalarmult.ext-close", "curve25519.scalarmult.libsodium"
    server.upload(
        make_run(
            external(FAST, 50_000),
            external(SLOW, 200_000),
            external(tied, 200_100),
            external(PAIR, 20_000, threads=2),
            external(BUSY, 10_000, grade="contended"),
            external(WRONG, status="wrong"),
        )
    )
    page.goto(f"{server.url}/compare?desc=true")
    expect(row_names(page)).to_have_text([tied, SLOW, FAST, WRONG, BUSY, PAIR])
    expect(page.locator("data")).to_have_text(["200,100", "200,000", "50,000", "10,000", "20,000"])
    expect(page.get_by_role("columnheader")).to_contain_text(["Implementation", "Zen 3"])
    expect(page.get_by_text("tied", exact=True)).to_have_count(2)
    expect(measured(page, FAST)).to_contain_text("rank 1")
    expect(measured(page, BUSY)).to_contain_text("provisional")
    latex = download(page, page.get_by_role("link", name="LaTeX", exact=True))
    assert [row for row in rows_of(latex) if row[1:]] == [
        ["Implementation", "Zen 3 gcc"],
        ["close", "200,100^a"],
        ["d", "200,000^a"],
        ["e", "*50,000*"],
        ["b", "wrong"],
        ["c", "10,000^b"],
        ["pair", "20,000"],
    ]
    for mark in (r"{a}\,Tied", r"{b}\,Provisional", "2 threads", "from an upload"):
        assert mark in latex
    bibtex = page.get_by_role("link", name="BibTeX", exact=True)
    expect(bibtex).to_have_count(0)

    server.upload(make_run(make_result(sodium)))
    page.goto(f"{server.url}/compare?benchmark={sodium}")
    assert "@misc{sprenkels," in download(page, bibtex)

import re

from playwright.sync_api import expect

from tests.e2e.pages import chart, published, region, settle
from tests.support.comparisons import MERGED, UNSCHEDULED, on_day
from tests.support.launches import steady
from tests.support.records import HASWELL, JAC, TED, make_host, make_result, make_run


def test_a_paper_shows_the_servers_verdicts_and_our_columns_beside_its_own(page, server):
    server.upload(
        make_run(make_result(f"{TED}-comba", 80_000), make_result(f"{JAC}-comba", 100_000))
    )
    busy = make_result(f"{TED}-comba", 123_000, grade="contended", reason="A busy neighbour.")
    server.upload(make_run(busy, make_result(f"{JAC}-comba", 150_000), processor=HASWELL))
    claims = server.items("/claims", paper="longa-gebotys", processor="AuthenticAMD-25-1")
    tested = [ratio for claim in claims for ratio in claim["ratios"] if ratio["measured"]]
    assert tested

    page.goto(server.url)
    scoreboard = region(page, "Do the papers' claims still hold?")
    untested = sum(claim["verdict"] == "untested" for claim in claims)
    link = page.get_by_role("link", name="Longa-Gebotys 2010", exact=True)
    expect(scoreboard.locator(link).locator("..")).to_contain_text(f"{untested} untested")
    link.click()

    items = region(page, "Claims on Zen 3, gcc").get_by_role("listitem")
    expect(items).to_contain_text([claim["statement"] for claim in claims])
    expect(items).to_contain_text([claim["reason"] for claim in claims])
    expect(items.first.get_by_text(claims[0]["reason"]).first).to_be_hidden()
    page.get_by_text("Plot the measured ratios").click()
    expect(chart(page).locator(".measured circle")).to_have_count(len(tested))
    expect(chart(page)).to_contain_text(f"{tested[0]['measured']['ratio']:.3f}")
    expect(items.get_by_text("transfer", exact=True)).to_have_count(len(claims) - untested)

    table = region(page, "Table 8")
    expect(table.get_by_role("columnheader", name="Measured on")).to_contain_text(
        [re.compile(f"{name}, gcc ?cycles") for name in ("Zen 3", "Haswell")]
    )
    ours = table.get_by_role("row").filter(has=page.locator("data[value='80000']"))
    figures = server.items("/published", paper="longa-gebotys")
    printed = [figure for figure in figures if figure["benchmark"] == TED]
    expect(ours.get_by_role("cell")).to_have_text(
        [
            *(re.compile(f"^{figure['value']:,}") for figure in printed),
            "wnaf5-comba 80,000",
            "wnaf5-comba 123,000provisional",
        ]
    )
    page.get_by_label("Processor").select_option("GenuineIntel-6-60")
    expect(table.locator("data")).to_have_text(["123,000", "150,000"])
    expect(region(page, "Claims on Haswell, gcc")).to_be_visible()
    expect(chart(page).first).to_be_visible()
    expect(chart(page).locator(".measured circle")).to_have_count(0)


def test_a_verdict_can_be_checked_from_its_page(page, server):
    runs = [
        on_day(day, steady(MERGED, cycles), steady(UNSCHEDULED, 1000), host=make_host(name))
        for day, cycles, name in ((1, 850, "first"), (2, 854, "second"))
    ]
    for run in runs:
        server.upload(run)
    claims = server.items("/claims")
    [claim] = [each for each in claims if each["id"] == "longa-gebotys:merged"]
    decided = sum(each["verdict"] not in ("untested", "inconclusive") for each in claims)
    page.goto(server.url)
    expect(region(page, "Do the papers' claims still hold?")).to_contain_text(
        f"Decided: {decided} of {len(claims)} claims, by version 2 of the rule."
    )

    page.goto(f"{server.url}/papers/longa-gebotys")
    item = page.get_by_role("listitem").filter(has_text=claim["statement"])
    expect(item.locator("summary")).to_contain_text("inconclusive")
    item.locator("summary").click()
    for tag in ("direction holds", "size unsettled"):
        expect(item.get_by_text(tag, exact=True)).to_be_visible()
    expect(item).to_contain_text("stronger under 0.852; holds 0.852 to 0.986")
    expect(item).to_contain_text("0.852 (0.850 to 0.854), the geometric mean of 2 runs")
    for run, cycles in zip(runs, (850, 854), strict=True):
        expect(item.locator(f"[data-run='{run['id']}']")).to_contain_text(
            re.compile(
                rf"on {run['host']['name']} \(upload\){cycles} {MERGED}1,000 {UNSCHEDULED}"
                f"0.{cycles} .*interval from 11 pairs.*Widened from 0.{cycles}"
            )
        )


def test_on_a_phone_the_plot_cuts_no_text(page, server):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{server.url}/papers/sprenkels?plot=true")
    plots = region(page, "Claims").locator("svg:has(text)")
    expect(plots.first).to_be_visible()
    drawn = " ".join(plots.locator("text").all_text_contents())
    for claim in server.items("/claims", paper="sprenkels"):
        assert claim["statement"] in drawn
        assert all(ratio["label"] in drawn for ratio in claim["ratios"])
    cut = plots.locator("text").evaluate_all(
        """texts => texts
            .filter((text) => text.getBoundingClientRect().right >
                text.ownerSVGElement.getBoundingClientRect().right + 4)
            .map((text) => text.textContent)"""
    )
    assert cut == []


def test_ours_follow_the_printed_multiple_and_a_printed_number_opens(page, server):
    server.upload(make_run(make_result("curve25519.scalarmult.libsodium", 111_500)))
    page.goto(f"{server.url}/papers/sprenkels")
    table = region(page, "Table 7.2")
    expect(table.get_by_role("columnheader", name="Measured on")).to_contain_text("1,000s of")
    expect(table.locator("data")).to_have_text(["111.5"])
    table.get_by_role("link", name="159").press("Enter")
    dialog = page.get_by_role("dialog", name="Published in Sprenkels 2019, Table 7.2")
    expect(dialog).to_be_visible()
    page.reload()
    expect(dialog).to_contain_text(re.compile("159,000.*Doubt.*another work.*Sandy Bridge"))
    page.keyboard.press("Escape")
    expect(page).to_have_url(f"{server.url}/papers/sprenkels")


def test_a_published_number_opens_at_its_table_and_back_returns_to_the_place(page, server):
    server.upload(make_run(make_result(f"{TED}-comba", 80_000), steady(MERGED, 850)))
    page.goto(f"{server.url}/compare?curve=ted256189")
    in_table = published(page, f"{TED}-comba").filter(has_text="Table 8")
    in_table.get_by_role("link").first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    ours = region(page, "Table 8").locator("data[value='80000']")
    expect(ours).to_be_in_viewport()

    page.locator("[data-claim=merged]").click()
    expect(page).to_have_url(re.compile("claim=merged"))
    ours.scroll_into_view_if_needed()
    place = ours.bounding_box()["y"]
    ours.click()
    expect(page).to_have_url(re.compile("/result"))
    settle(page)
    page.go_back()
    expect(ours).to_be_in_viewport()
    assert abs(ours.bounding_box()["y"] - place) < 2
    expect(page.locator("details[open] > [data-claim]")).to_have_count(1)


def test_on_a_phone_our_column_stands_beside_the_rows_names(page, server):
    server.upload(make_run(make_result("curve25519.scalarmult.libsodium", 111_500)))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{server.url}/papers/sprenkels")
    table = region(page, "Table 7.2, part 1")
    name = table.get_by_role("rowheader", name="Sandy2x")
    name.scroll_into_view_if_needed()
    expect(table.locator("data")).to_be_in_viewport(ratio=1)
    table.evaluate("(wide) => wide.scrollTo(wide.scrollWidth, 0)")
    expect(name).to_be_in_viewport(ratio=0.99)

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from curvebench.core.resources import DASHBOARD
from tests.e2e.pages import fastest, measured, region, row, settle
from tests.support.external import external, simulated
from tests.support.records import HASWELL, make_host, make_result, make_run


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
    page.goto(server.url)
    expect(numbers).to_have_text(["70,000", "50,000"])
    expect(measured(page, fast)).to_contain_text(f"Not distinguishable from {tied}")
    expect(region(page, "Latest runs").get_by_role("link")).to_have_count(2)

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


def test_without_a_host_the_page_says_how_to_enrol_one_and_shows_the_papers(
    page, server, next_poll
):
    page.goto(server.url)
    notice = page.get_by_role("status", name="No host can measure")
    expect(notice).to_contain_text("No host is enrolled.")
    notice.locator("summary").click()
    for command in ("token create --role worker", "curvebench enrol", "upload run.json"):
        expect(notice.get_by_text(command)).to_be_visible()
    expect(fastest(page).get_by_role("row", name="ted256189")).to_contain_text(
        re.compile("Not measured.*Longa-Gebotys 2010, Table 8")
    )
    expect(page.locator("data")).to_have_count(0)

    server.enrol(host=make_host("pi"), obstacle="This processor is aarch64.")
    next_poll()
    expect(notice).to_contain_text("pi: This processor is aarch64.")
    server.enrol()
    next_poll()
    expect(notice).to_have_count(0)


def test_an_unreachable_server_is_reported_and_can_be_tried_again(page, server, watch):
    watch.expect_error("ERR_FAILED")
    server.upload(make_run(external("p256.scalarmult.ext-a", 50_000)))
    table = re.compile("/api/v1/table")
    page.route(table, lambda route: route.abort())
    page.goto(server.url)
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    page.unroute(table)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("data")).to_have_text(["50,000"])


def test_after_a_429_the_page_says_so_and_asks_nothing_until_the_time_is_up(page, server, watch):
    watch.expect_error("status of 429")
    server.upload(make_run(external("p256.scalarmult.ext-a", 50_000)))
    page.clock.install()
    refusal = {"status": 429, "headers": {"Retry-After": "3600"}, "json": {"detail": "Too many."}}
    page.route("**/api/v1/setups?*", lambda route: route.fulfill(**refusal), times=1)
    page.goto(server.url)
    notice = page.get_by_role("status", name="Too many requests")
    expect(notice).to_contain_text("wait for 3,600 seconds")

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.fast_forward("30:00")
    page.evaluate("fetch('/healthz').then((answer) => answer.status)")
    assert not [url for url in asked if "/setups" in url]
    expect(notice).to_be_visible()

    page.clock.fast_forward("30:00")
    expect(page.locator("data")).to_have_text(["50,000"])
    expect(notice).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_it_loads_under_300_kb_of_scripts_and_only_those_that_the_build_counts(page, server):
    server.upload(make_run(make_result(), simulated("p256.scalarmult.ext-core", 20_000)))
    page.goto(f"{server.url}/#token={server.token}")
    expect(page.locator("data")).to_have_text(["80,000"])
    settle(page)
    counted = re.findall(r'/assets/[^"]+\.js', (DASHBOARD / "index.html").read_text())
    loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.toJSON())")
    sizes = {urlsplit(each["name"]).path: each["encodedBodySize"] for each in loaded}
    assert {path for path in sizes if path.endswith(".js")} == set(counted)
    assert 0 < sum(sizes[path] for path in counted) < 300_000

"""An artifact's static site, from a sub-folder of a server that has no API.

The crawl is what keeps curvebench.site's answers and the dashboard's requests in step.
"""

import json
import re
import sys
from collections import Counter, deque
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from curvebench.core.reference_runs import load_reference_runs
from curvebench.record import Run
from curvebench.record.digest import CITED_DIGITS, digest_of
from tests.e2e.pages import as_shown, download, faults_of_access, paste, region, settle
from tests.support.external import external, simulated
from tests.support.records import make_run
from tests.support.sites import (
    CAPTION,
    MINE,
    PAPER,
    RIVAL,
    serving,
    usual_records,
    varied_records,
    views_of,
    write_artifact,
)

_NUMBERS = "main a[href*='/result?']"
_OF_A_SERVER = re.compile(r"\b(servers?|upload(s|ed)?|workers?|jobs?|sign in|operator)\b", re.I)
_BROKEN = re.compile(r"\b(undefined|NaN|Invalid Date)\b|lacks that view|no such (page|result)")
_CONTROLS = "main :is(select, [role=tab], input[type=radio], input[type=checkbox])"
# Gives each address that a control leads to, and stays on the page.
_TRY_CONTROLS = """(selector) => {
    const [router, found] = [window.__TSR_ROUTER__, []];
    const { navigate } = router;
    router.navigate = async (to) => found.push(router.buildLocation(to).href);
    for (const control of document.querySelectorAll(selector)) {
        if (!control.options) control.click();
        for (const { value } of [...(control.options ?? [])]) {
            control.value = value;
            control.dispatchEvent(new Event("change", { bubbles: true }));
        }
    }
    router.navigate = navigate;
    return found;
}"""
_VISIT = """window.visit = async (href) => {
    window.__TSR_ROUTER__.history.replace(href);
    await window.__TSR_ROUTER__.load();
    const busy = "[role=status][aria-label^=Loading], [aria-busy=true], figure [role=img]:empty";
    for (let calm = 0, frames = 0; calm < 2; frames++) {
        if (frames > 3000) throw new Error(`${href} does not finish loading.`);
        await new Promise(requestAnimationFrame);
        calm = window.reading || document.querySelector(busy) ? 0 : calm + 1;
    }
};
window.reading = 0;
const plainFetch = fetch;
window.fetch = (...given) => (window.reading++, plainFetch(...given).finally(() => reading--));"""


class Site:
    def __init__(self, page, url, folder, runs):
        self.page, self.url, self.folder, self.runs = page, url, folder, runs
        self.requests, self.failures = [], []
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("response", lambda answer: answer.status < 400 or self.failures.append(answer.url))
        page.add_init_script(_VISIT)

    def open(self, address):
        """As a link from elsewhere does."""
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}#{address}")
        settle(self.page)

    def cycles(self, address):
        path, query = urlsplit(address).path, dict(parse_qsl(urlsplit(address).query))
        run = next(run for run in self.runs if str(run.id) in path)
        wanted = query["benchmark"], query["toolchain"]
        return next(e.cycles for e in run.results if (e.benchmark, e.toolchain) == wanted)


@pytest.fixture
def publish(page, tmp_path):
    made = []

    def publish(runs, views=None, paper=PAPER):
        folder = tmp_path / "reviews" / "paper 7"
        write_artifact(folder, runs, views_of(runs) if views is None else views, paper)
        made.append(Site(page, f"{origin}/reviews/paper%207/site/", folder, runs))
        return made[0]

    with serving(tmp_path) as origin:
        yield publish
    [site] = made
    assert site.failures == []
    assert [url for url in site.requests if not url.startswith(site.url)] == []


def _shape(address):
    """Pages of one shape differ only in their values."""
    parts = urlsplit(address)
    path = re.sub(r"^/(runs|curves)/[^/]+", r"/\1/*", parts.path)
    return path, *sorted(name for name, _ in parse_qsl(parts.query))


def crawl(site, most):
    """Follows every link and control, to at most `most` pages of a shape. Gives the shapes."""
    page, waiting, seen, shapes = site.page, deque(["/"]), {"/"}, Counter()
    site.open("/")
    while waiting:
        address = waiting.popleft()
        page.evaluate("visit", address)
        found = page.evaluate(
            """(numbers) => ({
                text: document.querySelector("main").textContent,
                alerts: [...document.querySelectorAll("[role=alert]")].map((e) => e.textContent),
                links: [...document.querySelectorAll("#root a[href]")].map((each) => each.href),
                numbers: [...document.querySelectorAll(numbers)].map((e) => [e.hash, e.text]),
            })""",
            _NUMBERS,
        )
        assert found["alerts"] == [], address
        assert not _BROKEN.findall(found["text"]), address
        assert not _OF_A_SERVER.findall(found["text"]), address
        for target, text in found["numbers"]:
            cycles = site.cycles(target[1:])
            if cycles and cycles >= 1000 and not address.startswith("/papers/"):
                assert text.rstrip("†") == as_shown(cycles), f"{address} opens {target}"
        own = [link for link in found["links"] if not link.startswith("https://")]
        assert all(link.startswith(f"{site.url}#") for link in own), address
        links = [link.partition("#")[2] for link in own]
        links += page.evaluate(_TRY_CONTROLS, _CONTROLS)
        for link in links:
            # A paper prints hundreds of figures, which all open one dialog.
            limit = 1 if "figure=" in link else most
            if link.startswith("/") and link not in seen and shapes[_shape(link)] < limit:
                seen.add(link)
                shapes[_shape(link)] += 1
                waiting.append(link)
    return set(shapes)


_PAGES = {"/curves", "/curves/*", "/processors", "/compare", "/runs/*", "/runs/*/result"}


def test_links_and_controls_of_a_usual_artifact_lead_to_answers(publish):
    shapes = crawl(publish(usual_records()), 1)
    assert {shape[0] for shape in shapes} >= {*_PAGES, "/papers", "/papers/quick-ladder"}
    assert ("/compare", "operation") in shapes, "Only controls lead there."


@pytest.mark.slow
@pytest.mark.parametrize(("records", "most"), [(usual_records, 1000), (varied_records, 5)])
def test_every_link_and_control_leads_to_an_answer(publish, records, most):
    assert {shape[0] for shape in crawl(publish(records()), most)} >= _PAGES


@pytest.mark.slow
def test_the_reference_runs_make_a_site_with_every_preset(publish, page):
    site = publish(load_reference_runs(), {}, None)
    site.open("/compare?curve=curve25519")
    presets = page.get_by_role("navigation", name="Common comparisons").get_by_role("link")
    expect(presets).to_have_count(1 + 6)
    assert {shape[0] for shape in crawl(site, 1)} >= {*_PAGES, "/papers/longa-gebotys"}


@pytest.mark.parametrize(
    ("result", "tabs"),
    [
        (external("toy.mul.ext-a"), ["Overview", "Processors", "Compare"]),
        (simulated("p256.scalarmult.ext-core", 9000), ["Overview", "Curves", "Compare"]),
    ],
)
def test_a_page_that_would_be_empty_has_no_tab(publish, page, result, tabs):
    site = publish([Run.model_validate(make_run(result))], {}, None)
    site.open("/")
    expect(region(page, "All results")).to_contain_text(result["benchmark"])
    assert ("/runs/*/result", "benchmark", "toolchain") in crawl(site, 1)
    expect(page.get_by_role("navigation", name="Pages").get_by_role("link")).to_have_text(tabs)


def test_it_opens_on_the_authors_table_and_claim_and_asks_nothing_more(publish, page, next_poll):
    site = publish(usual_records())
    site.open("/")
    titles = page.get_by_role("heading", level=2)
    expect(titles.nth(0)).to_have_text(CAPTION)
    expect(titles.nth(1)).to_have_text("The paper's claims on Zen 3, gcc")
    expect(page.locator("[data-claim]")).to_have_text(re.compile("OpenSSL's cycles.holds$"))
    expect(page.locator(".stray")).to_have_count(0)
    asked = list(site.requests)
    next_poll()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()
    expect(titles.nth(0)).to_have_text(CAPTION)
    assert site.requests == asked


def test_a_number_on_each_kind_of_page_opens_the_records_figure(publish, page):
    site = publish(varied_records())
    for address in (
        "/",
        "/curves",
        "/curves/X25519",
        "/processors",
        "/compare?table=1",
        "/papers/quick-ladder?claim=beats-openssl",
        f"/runs/{site.runs[1].id}",
    ):
        site.open(address)
        number = page.locator(_NUMBERS).filter(visible=True, has_text=",").last
        shown = number.inner_text().rstrip("†\n")
        number.click()
        page.wait_for_url("**/result?*")
        assert shown == as_shown(site.cycles(page.url.partition("#")[2])), address
        evidence = page.get_by_role("region", name=re.compile("^(Measured|Imported)$"))
        expect(evidence).to_contain_text(shown)
        page.reload()
        expect(evidence).to_contain_text(shown)
        page.go_back()
        expect(number).to_contain_text(shown)


def test_a_result_has_the_history_of_its_processor_and_toolchain(publish, page):
    site = publish(varied_records())
    site.open(
        f"/runs/{site.runs[0].id}/result?benchmark=curve25519.scalarmult.openssl&toolchain=gcc"
    )
    steps = region(page, "History").get_by_role("row").locator("a[href*='/result?']")
    expect(steps).to_have_text(["82,500", "80,500"])


def test_the_search_finds_only_what_has_a_page(publish, page):
    site = publish(usual_records())
    site.open("/")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("option")).to_have_text([re.compile("^X25519"), re.compile("^Ed25519")])
    page.get_by_role("combobox").fill("sign openssl")
    page.get_by_role("option").click()
    expect(page.get_by_role("row", name="edwards25519.sign.openssl")).to_contain_text("110,000")


def test_a_record_and_a_table_can_be_saved(publish, page):
    site = publish(varied_records())
    run = site.runs[0]
    site.open(f"/runs/{run.id}")
    saved = download(page, page.get_by_role("button", name="Download the record"))
    assert json.loads(saved) == json.loads((site.folder / f"records/{run.id}.json").read_text())

    site.open("/compare?curve=curve25519&operation=shared-secret")
    page.get_by_label("Baseline").select_option(RIVAL)
    expect(page.get_by_role("main")).to_contain_text("0.700")
    exports = page.get_by_role("group", name="Export").get_by_role("button")
    texts = {each.inner_text(): download(page, each) for each in exports.all()}
    assert {"CSV", "Markdown", "JSON", "LaTeX", "Bencher"} <= set(texts)
    assert json.loads(texts["JSON"])["baseline"] == RIVAL
    assert digest_of(run)[:CITED_DIGITS] in texts["LaTeX"]


def test_a_view_that_it_lacks_comes_with_the_command_that_gives_it(publish, page):
    site = publish(usual_records())
    site.open("/compare?benchmark=*.ext-mine&timing=constant&rows=operation&desc=true")
    lacked = region(page, "This copy lacks that view")
    done = paste(lacked, cwd=site.folder, PATH=str(Path(sys.executable).parent) + ":/bin")
    assert done.returncode == 0, done.stderr
    figures = {each.benchmark: as_shown(each.cycles) for each in site.runs[0].results}
    assert figures[MINE] in done.stdout
    assert figures[RIVAL] not in done.stdout
    assert "71,000" in done.stdout, "The paper's own figure"

    site.open("/jobs")
    expect(page.get_by_text("This copy of the dashboard has no such page")).to_be_visible()


def test_from_a_disk_it_says_how_to_serve_it(publish, page, browser):
    site = publish(usual_records())
    site.open("/")
    with browser.new_page() as from_disk:
        from_disk.goto((site.folder / "site" / "index.html").as_uri())
        expect(from_disk.locator("body")).to_contain_text("python3 -m http.server")
    expect(page.locator("body")).not_to_contain_text("http.server", use_inner_text=True)


@pytest.mark.slow
def test_every_page_fits_a_phone_and_satisfies_axe(publish, page):
    site, faults = publish(varied_records()), []
    run = site.runs[0].id
    for address in (
        *("/", "/curves", "/curves/X25519", "/processors", "/processors?view=claims"),
        *("/compare", "/compare?table=1", "/compare?threads=2", "/papers", "/papers/quick-ladder"),
        *(f"/runs/{run}", f"/runs/{run}/result?benchmark={MINE}&toolchain=gcc", "/hosts"),
    ):
        site.open(address)
        faults += faults_of_access(page)
    assert not faults, "\n".join(faults)

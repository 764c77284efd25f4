"""What must hold on every page."""

from urllib.parse import urlencode
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import fastest, faults_of_access, settle
from tests.support.external import external
from tests.support.projects import deliver
from tests.support.records import JAC, TED, ZEN3, make_host, make_result, make_run

MARKUP = '<em class="stray">F₂²⁵¹</em> "v2", 50% &amp; a\\b'
# Markup, and a word that no line can hold.
AWKWARD = f"{MARKUP} {'w' * 140}"


def paths_that_show(text, server):
    """Puts the text wherever a user can, and gives the pages that then show it."""
    host, processor = make_host(text), ZEN3 | {"brand": text, "microarchitecture": text}
    worker = server.enrol(host=host, processor=processor, projects=["lib"])
    paired = deliver(server, worker, 2, 110_000, against=(1, 100_000), subject=text, tags=[text])
    job = server.submit(benchmarks=[TED], labels={text: text}, revision=text)
    runs = []
    for day in (1, 2):
        run = make_run(
            make_result(TED, toolchain=text),
            *(make_result(f"{id_}-comba", toolchain=text) for id_ in (TED, JAC)),
            external("p256.scalarmult.ext-a", grade="contended", reason=text, toolchain=text),
            external("p256.scalarmult.ext-b", status="wrong", reason=text, toolchain=text),
            host=host,
            processor=processor,
            at=f"2025-03-0{day}T12:00:00Z",
            labels={text: text},
            revision=text,
        )
        runs.append(server.upload(run)["id"])
    doubted = next(each for each in server.items("/published", paper="sprenkels") if each["doubts"])
    return [
        "/",
        "/curves",
        "/curves/P-256",
        f"/compare?baseline={TED}&more=true&chart=true&published=hide",
        f"/compare?baseline={TED}",
        f"/regressions?baseline={runs[0]}&candidate={runs[1]}",
        "/processors?curve=ted256189",
        "/processors?view=claims",
        "/papers",
        "/papers/longa-gebotys?plot=true",
        f"/papers/sprenkels?figure={doubted['id']}",
        f"/runs/{run['id']}",
        f"/runs/{run['id']}/result?{urlencode({'benchmark': TED, 'toolchain': text})}",
        "/hosts",
        f"/hosts/{host['id']}",
        f"/jobs?benchmarks={TED}",
        f"/jobs/{job['id']}",
        f"/jobs/{paired['id']}",
        "/projects",
        "/projects/lib",
    ]


@pytest.mark.slow
def test_every_page_keeps_text_as_text_fits_a_phone_and_satisfies_axe(page, server):
    findings = []
    for path in paths_that_show(AWKWARD, server):
        page.goto(f"{server.url}{path}#token={server.token}")
        expect(page.get_by_text(AWKWARD).filter(visible=True).first).to_be_visible()
        settle(page)
        assert page.locator(".stray").count() == 0, path
        findings += faults_of_access(page)
    assert not findings, "\n".join(findings)


def test_the_theme_follows_the_system_until_it_is_switched(page, server):
    page.emulate_media(color_scheme="dark")
    page.goto(server.url)
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name="Switch to the light theme").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_no_script_is_inline_and_the_first_tab_skips_the_header(page, server):
    page.goto(server.url)
    expect(fastest(page)).to_be_visible()
    assert page.locator("script[src]").count() == page.locator("script").count() == 1
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()


def test_the_policy_refuses_an_inline_script_and_the_watch_notices(page, server, watch):
    watch.expect_error("Content Security Policy")
    page.goto(f"{server.url}/nowhere")
    with page.expect_event("pageerror"):
        page.evaluate("""() => document.head.append(
            Object.assign(document.createElement("script"), {text: "window.ran = true"}))""")
    assert page.evaluate("window.ran") is None
    assert watch.errors.pop() == "script-src-elem refused inline"


def test_an_unknown_id_or_address_is_explained(page, server, watch):
    watch.expect_error("status of 4")
    for kind in ("runs", "jobs", "hosts"):
        path = f"/{kind}/{uuid4()}"
        page.goto(server.url + path)
        expect(page.get_by_role("alert")).to_contain_text(server.anyone.get(path).json()["detail"])
    page.goto(f"{server.url}/papers/nobody")
    expect(page.get_by_text("There is no such paper")).to_be_visible()
    page.goto(f"{server.url}/nowhere")
    page.get_by_role("link", name="overview", exact=True).click()
    expect(fastest(page)).to_be_visible()

"""The pages of the reference runs, and the choice between their processors and the server's."""

import json

from playwright.sync_api import expect

from tests.e2e.pages import AXE, download, region, serious_findings, settle
from tests.support.records import make_run


def test_a_reference_run_and_its_machine_say_what_they_are(page, start_server):
    server = start_server(reference_runs=True)
    run = server.items("/runs", reference=True)[-1]
    name, label = run["processor"]["microarchitecture"], run["reference_label"]
    page.set_viewport_size({"width": 390, "height": 800})

    def check(words):
        expect(page.get_by_text(words).first).to_be_visible()
        settle(page)
        page.evaluate(AXE.read_text())
        assert serious_findings(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.goto(f"{server.url}/hosts")
    expect(page.get_by_text("No host is enrolled.")).to_be_visible()
    check(label)
    page.get_by_role("link", name=f"{name} reference machine").click()
    check(f"It measured {label}, for a run that ships with curvebench.")
    expect(page.get_by_role("link", name="Submit a job")).to_have_count(0)
    expect(region(page, "Runs")).to_contain_text(label)
    region(page, "Runs").get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Reference run on {name}")
    check(f"not measured by this server: {label}.")
    record = json.loads(download(page, page.get_by_role("link", name="Download the record")))
    assert (record["id"], record["source"]) == (run["id"], "reference")


def test_the_servers_own_processor_becomes_the_default(page, start_server, next_poll):
    server = start_server(reference_runs=True)
    page.goto(server.url)
    chosen = page.get_by_label("Processor", exact=True).locator("option:checked")
    expect(chosen).to_contain_text("reference run")
    own = server.upload(make_run())
    next_poll()
    expect(chosen).to_have_text(own["processor"]["name"])

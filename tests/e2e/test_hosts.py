"""A host's page, and the conditions on a run's."""

import re

from playwright.sync_api import expect

from tests.e2e.pages import region
from tests.support.records import make_result, make_run

FINDINGS = [
    {"check": "counter", "state": "verified", "detail": "The PMU counts core cycles."},
    {"check": "turbo", "state": "wrong", "detail": "Turbo is <b>on</b>.", "remedy": "Write 1."},
    {"check": "smt", "state": "unknown", "detail": "Unreadable.", "remedy": "Read /sys."},
]


def test_a_host_shows_its_findings_and_a_run_why_it_was_not_controlled(page, server):
    host = server.enrol(findings=FINDINGS).host
    run = make_run(make_result(grade="contended"), host=host)
    turbo = {"requested": "off", "before": "on", "after": "on"}
    run["environment"] |= {
        "controls": {
            "turbo": turbo | {"reason": "Turbo is on, not off.", "remedy": "Start the helper."},
            "smt": {"requested": "off", "before": "off", "after": "on"},
        },
        "sibling": "offline",
        "invalidated": "SMT went from off to on.",
    }
    server.upload(run)

    page.goto(f"{server.url}/hosts/{host['id']}")
    expect(region(page, "Doctor").locator("tbody tr")).to_have_text(
        ["".join(finding.values()) for finding in FINDINGS]
    )

    page.goto(f"{server.url}/runs/{run['id']}")
    expect(region(page, "Environment")).to_contain_text(
        re.compile(
            r"Turbo is on, not off\. Start the helper\..*off before, on after \(asked for off\)"
            r".*Sibling threadoffline.*InvalidatedSMT went from off to on\."
        )
    )

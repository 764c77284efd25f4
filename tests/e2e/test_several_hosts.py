"""The job form, for more than one host."""

import os
import subprocess

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import job_state
from tests.support.records import HASWELL, ZEN3, make_host

GCC = {"name": "gcc", "compiler": "gcc 1.0", "flags": []}


@pytest.fixture
def form(page, server):
    for name, environment, report in [
        ("hybrid", {"features": ["avx2", "gfni"], "core_types": ["core", "atom"]}, {}),
        ("haswell", {"processor": HASWELL, "features": ["avx2"]}, {"toolchains": [GCC]}),
        ("zen", {"features": ["avx2", "adx"]}, {}),
    ]:
        server.enrol(host=make_host(name), environment={"processor": ZEN3} | environment, **report)
    page.goto(f"{server.url}/jobs#token={server.token}")
    return page.locator("form")


def hosts_with_jobs(server):
    return sorted(job["host"]["name"] for job in server.items("/jobs"))


def test_each_ticked_host_gets_one_job_even_if_the_first_answer_is_lost(page, form, server, watch):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    watch.expect_error("ERR_FAILED")
    form.get_by_label("Host", exact=True).select_option(label="Several hosts")
    form.get_by_role("checkbox", name="zen:").check()
    expect(form.get_by_label("gcc", exact=True)).to_be_checked()
    expect(form.get_by_label("clang", exact=True)).to_have_count(0)
    form.get_by_label("Job time-out").fill("900")
    form.get_by_label("Kernel time-out").fill("5")
    form.get_by_label("Fail unless").check()

    page.route("**/jobs/fan-out", lose_the_answer, times=1)
    form.get_by_role("button", name="Submit 2 jobs").click()
    expect(form.get_by_role("alert")).to_contain_text("may have been queued")
    form.get_by_role("button", name="Submit 2 jobs").click()
    queued = form.get_by_role("status", name="2 jobs queued")
    expect(queued.get_by_role("link")).to_have_text(["haswell", "zen"])
    assert hosts_with_jobs(server) == ["haswell", "zen"]
    sent = {(j["timeout"], j["benchmark_timeout"], j["strict"]) for j in server.items("/jobs")}
    assert sent == {(900, 5, True)}


def test_features_choose_the_hosts_and_the_curl_command_does_the_same(page, form, server):
    form.get_by_label("Host", exact=True).select_option("features")
    expect(form.get_by_role("button", name="Submit 3 jobs")).to_be_enabled()
    form.get_by_label("gfni", exact=True).check()
    form.get_by_label("adx", exact=True).check()
    expect(form).to_contain_text("No enrolled host has all of these features.")
    expect(form.get_by_role("button", name="Submit")).to_be_disabled()
    form.get_by_label("adx", exact=True).uncheck()
    form.get_by_label("Core type").select_option("atom")
    page.wait_for_url(lambda url: "core_type=atom" in url)
    page.reload()

    subprocess.run(
        ["sh", "-c", form.locator("pre").inner_text()],
        env={"PATH": os.environ["PATH"], "CURVEBENCH_TOKEN": server.token},
        check=True,
        capture_output=True,
    )
    form.get_by_role("button", name="Submit the job").click()
    expect(job_state(page)).to_have_text("queued")
    assert hosts_with_jobs(server) == ["hybrid", "hybrid"]
    assert {job["core_type"] for job in server.items("/jobs")} == {"atom"}

"""The wheel and the shipped units on a real Linux with systemd, installed as docs/hosts.md says.

The server is outside the guest, behind TLS. The guest has no cpufreq, so turbo is not tried.
"""

import json

import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.protocol.jobs import FINAL_STATES
from tests.guest.machine import LOOPBACK, running_guest, wait_for
from tests.packaging.wheels import ROOT, build_wheel
from tests.support.certificates import make_certificates
from tests.support.records import TED
from tests.support.tls import TlsRedis, serving_https

pytestmark = pytest.mark.guest

CPU = "/sys/devices/system/cpu"
JOURNAL = "/var/lib/curvebench-control/journal.json"
ALL_THREADS, FIRST_THREADS = ["on", "1", "0-5"], ["off", "0", "0,2,4"]
AS_WORKER = (
    "runuser -u curvebench -- env CURVEBENCH_TAKE_JOBS_EMULATED=1 /opt/curvebench/bin/curvebench"
)


@pytest.fixture
def fleet(start_server, database_url, tmp_path):
    certificates = make_certificates(tmp_path, f"IP:127.0.0.1,IP:{LOOPBACK}")
    with TlsRedis(certificates) as redis:
        redis.start()
        server = start_server(broker_url=redis.url)
        with (
            serving_https(database_url, redis, certificates) as url,
            running_guest(tmp_path / "console.log") as guest,
        ):
            addresses = f"--url {url} --broker {redis.address}".replace("127.0.0.1", LOOPBACK)
            try:
                install(guest, tmp_path, certificates)
                token = server.new_token("worker")["token"]
                enrol = f"{AS_WORKER} enrol {addresses} --ca-file /etc/curvebench/ca.pem"
                guest.run(enrol, feed=token.encode())
                yield Fleet(server, guest)
            finally:
                print(guest.run("journalctl --unit 'curvebench*' --no-pager | tail -100"))


def install(guest, folder, certificates):
    build_wheel(folder, dashboard="none").check_returncode()
    [wheel] = folder.glob("*.whl")
    guest.copy(wheel, f"/root/{wheel.name}")
    guest.copy(certificates.ca, "/etc/curvebench/ca.pem")
    for unit in ROOT.glob("deploy/*.service"):
        guest.copy(unit, f"/etc/systemd/system/{unit.name}")
    guest.run(f"""
        /opt/curvebench/bin/pip install --quiet --no-index '/root/{wheel.name}[worker]'
        useradd --system --create-home --home-dir /var/lib/curvebench-worker \
            --shell /usr/sbin/nologin curvebench
        groupadd --system curvebench-control
        usermod -aG curvebench-control curvebench
        echo CURVEBENCH_TAKE_JOBS_EMULATED=1 > /etc/curvebench/worker.env
    """)


class Fleet:
    def __init__(self, server, guest):
        self.server, self.guest = server, guest

    def smt(self):
        """As Linux has it, read past curvebench."""
        return self.guest.run(f"cat {CPU}/smt/control {CPU}/smt/active {CPU}/online").split()

    def host(self):
        return self.server.get("/hosts/guest")

    def finding(self, check):
        return next(each for each in self.host()["findings"] if each["check"] == check)

    def submit(self, *benchmarks):
        """Returns once SMT is off for the job."""
        controls = {"smt": "off"}
        job = self.server.submit(benchmarks=benchmarks, controls=controls, benchmark_timeout=600)
        wait_for(lambda: self.smt() == FIRST_THREADS)
        return job

    def ended(self, job):
        path = f"/jobs/{job['id']}"
        wait_for(lambda: self.server.get(path)["state"] in FINAL_STATES)
        job = self.server.get(path)
        assert job["state"] == "succeeded", job["reason"]
        run = self.server.get(f"/runs/{job['run_id']}")
        assert run["environment"]["emulator"] == "QEMU"
        for result in run["results"]:
            assert result["checks"]["known_answers"]["outcome"] == "passed", result["reason"]
            assert (result["cycles"], result["grade"]) == (None, None)
            assert "emulates x86-64" in result["reason"]
        assert self.is_restored()
        return job, run["environment"]

    def is_restored(self):
        return self.smt() == ALL_THREADS and not self.guest.run(f"ls {JOURNAL}", statuses=(0, 2))


def step(words):
    print(f"\n== {words}", flush=True)


def test_smt_is_switched_for_a_job_and_always_comes_back(fleet):
    """One test, since each boot and installation takes minutes."""
    guest = fleet.guest
    entries = load_catalogue().entries
    three_threads = [id_ for id_, entry in entries.items() if entry.benchmark.threads == 3]
    assert three_threads

    step("Enrolled over TLS, the host is offline until systemd starts its worker.")
    assert (fleet.host()["online"], fleet.smt()) == (False, ALL_THREADS)
    guest.run("systemctl enable --now curvebench-control curvebench-worker")
    wait_for(lambda: fleet.host()["online"])
    assert fleet.finding("control")["state"] == fleet.finding("sandbox")["state"] == "verified"

    step("SMT is off for a job, in which the three-thread kernels give their answers.")
    job = fleet.submit(*three_threads)
    assert fleet.host()["busy"]
    _, environment = fleet.ended(job)
    smt = environment["controls"]["smt"]
    assert (smt["before"], smt["after"], environment["sibling"]) == ("off", "off", "smt-off")
    assert (environment["cpus"], environment["invalidated"]) == (3, None)

    step("After kill -9 of the helper its unit restores SMT, and the run is marked invalid.")
    job = fleet.submit(TED)
    wait_for(lambda: "Building." in str(fleet.server.items(f"/jobs/{job['id']}/log")))
    # The worker stands still, so that its job cannot end first.
    guest.run("systemctl kill --kill-whom=main --signal=STOP curvebench-worker")
    guest.run("systemctl kill --kill-whom=main --signal=KILL curvebench-control")
    wait_for(fleet.is_restored)
    guest.run("systemctl kill --kill-whom=main --signal=CONT curvebench-worker")
    assert "SMT went from off to on" in fleet.ended(job)[1]["invalidated"]

    step("After a crash with SMT off, the worker returns by itself and repeats the job.")
    job = fleet.submit("jac256189.scalarmult.wnaf5")
    guest.run("systemctl kill --kill-whom=main --signal=STOP curvebench-worker")
    assert json.loads(guest.run(f"cat {JOURNAL}"))["steps"]
    guest.crash()
    job, environment = fleet.ended(job)
    assert (job["attempts"], environment["controls"]["smt"]["after"]) == (2, "off")
    assert "from an earlier boot" in guest.run("journalctl --boot --unit curvebench-control")
    assert (fleet.host()["online"], fleet.finding("control")["state"]) == (True, "verified")

    step("`curvebench control check` proves each change, and leaves a parked CPU parked.")
    guest.run(f"echo 0 > {CPU}/cpu3/online")
    findings = json.loads(guest.run(f"{AS_WORKER} control check --json", statuses=(1,)))
    states = {each["check"]: each["state"] for each in findings}
    proved = {check for check in states if check.startswith(("smt", "restored"))}
    assert (len(proved), {states[check] for check in proved}) == (5, {"verified"})
    assert (states["turbo off"], fleet.smt()) == ("unknown", ["on", "1", "0-2,4-5"])

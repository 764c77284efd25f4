"""The commands, as docs/your-kernel.md gives them."""

import json
import re
import shlex
import subprocess

import httpx
import pytest

from curvebench.core.resources import KERNELS
from curvebench.record import Run
from curvebench.record.digest import digest_of
from tests.support.checkout import ROOT
from tests.support.processes import eventually
from tests.support.stack import running_stack
from tests.worker.external.folders import example, toy_folder, toy_kernel

GUIDE = ROOT / "docs/your-kernel.md"
PAPER = r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{table}\end{document}"


def test_three_commands_lead_from_a_folder_to_a_latex_table(tmp_path, curvebench):
    first_block = re.search(r"```sh\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    new, run, export = (shlex.split(line, comments=True)[1:] for line in first_block.splitlines())
    curvebench(*new)
    # The test must not wait for a quiet machine.
    curvebench(*run, "--budget", "0")
    curvebench(*export)

    table = (tmp_path / "table.tex").read_text()
    run = Run.model_validate_json((tmp_path / "run.json").read_bytes())
    by_variant = {result.benchmark.split(".")[2]: result for result in run.results}
    for variant, name in {
        "ext-mine": "mine",
        "openssl": "OpenSSL 3",
        "libsodium": "libsodium",
    }.items():
        cycles = int(by_variant[variant].cycles + 0.5)
        assert re.search(rf"quad {name}.* & (\\textbf.)?{cycles:,}", table)
    assert r"\textit{159,000}" in table
    assert digest_of(run) in table
    (tmp_path / "paper.tex").write_text(PAPER)
    latex = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    subprocess.run(latex, cwd=tmp_path, check=True)


def test_list_and_eval_take_a_folder(tmp_path, curvebench):
    example(tmp_path / "my kernel", "curvebench")
    folder = ["--kernel-dir", "my kernel"]
    [offer] = json.loads(curvebench("list", "*.ext-*", "--json", *folder).stdout)
    assert (offer["origin"], offer["available"]) == ("external", True)
    case = json.loads((KERNELS / "vectors/curve25519.json").read_text())["cases"][-1]
    done = curvebench("eval", offer["id"], *folder, feed=f"{case['scalar']} {case['point']}\n")
    assert done.stdout == f"{case['result']}\n"


def test_unverified_and_changed_code_are_said_aloud(tmp_path, curvebench):
    for name, product in (("a.json", "scalar * point"), ("b.json", "scalar + point")):
        toy_folder(tmp_path / "k", toy_kernel(product=product))
        printed = curvebench("run", "--kernel-dir", "k", "--budget", "0", "--output", name).stdout
        assert re.search(r"toy\.scalarmult\.ext-a .*UNVERIFIED", printed)
    done = curvebench("export", "--record", "a.json", "--record", "b.json")
    assert "Unverified" in done.stdout
    assert "2 versions of the code of toy.scalarmult.ext-a" in done.stderr


@pytest.mark.usefixtures("working_sandbox")
@pytest.mark.slow
def test_a_worker_measures_its_operators_folder_and_no_other(tmp_path, settings):
    folder = toy_folder(tmp_path / "k")
    del settings["state_dir"]
    with running_stack(kernel_dirs=folder, **settings) as stack:
        headers = {"Authorization": f"Bearer {stack.token}"}
        with httpx.Client(base_url=f"{stack.url}/api/v1", headers=headers, trust_env=False) as api:
            request = {"suite": "external", "budget": 0, "revision": "v2"}
            assert api.post("/jobs", json=request | {"kernel_dir": "/"}).status_code == 422
            toy_folder(folder, toy_kernel(start='cb_report_parameter("version", 2)'))
            job = api.post("/jobs", json=request).raise_for_status().json()
            eventually(lambda: api.get(f"/jobs/{job['id']}").json()["finished_at"])
            [result] = api.get("/results").json()["items"]
            [row] = api.get("/table").json()["rows"]
    assert (result["revision"], result["parameters"]) == ("v2", {"version": 2})
    assert result["build"]["sandboxed"] is True
    assert result["checks"]["known_answers"]["outcome"] == "unverified"
    assert [(cell["unverified"], cell["rank"]) for cell in row["cells"]] == [(True, None)]

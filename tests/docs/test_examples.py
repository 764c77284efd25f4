"""The shell examples of several pages run, and print and write what the pages say.

Every `sh` block is run. A `text` block shows lines that the `sh` block before it must print.
"""

import csv
import json
import re

import httpx
import pytest

from curvebench.record import Run
from tests.docs.pages import README, blocks, commands
from tests.docs.reader import Reader
from tests.support.checkout import ROOT

GETTING_STARTED = ROOT / "docs/getting-started.md"
REGRESSIONS = ROOT / "docs/regressions.md"

# What no example test runs, and what covers it instead.
NOT_RUN = {"make test": "This very suite, which .ci/run starts with that command."}

# What differs from one measurement to the next.
VARYING = {
    r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b": "ID",
    r"\b\d{1,3}(,\d{3})+\b": "CYCLES",
    r"[+-]?\d+\.\d\d%": "CHANGE",
    r"\b(quiet|contended)\b": "GRADE",
}


@pytest.fixture
def reader(tmp_path, cache):
    with Reader(tmp_path, cache) as reader:
        yield reader


def examples(page):
    """Each shell block's commands, without comments, and the output that is shown for it."""
    found = []
    for block in blocks(page):
        if block.type == "fence" and block.info == "text":
            found[-1][1] += block.content
        elif block.type in ("fence", "code_block"):
            assert block.info == "sh", f"Nothing would run this block:\n{block.content}"
            typed = [re.sub(r"\s+#.*", "", line) for line in commands(block.content)]
            found.append([[line for line in typed if line and line not in NOT_RUN], ""])
    return found


def lines(output):
    for pattern, name in VARYING.items():
        output = re.sub(pattern, name, output)
    return [" ".join(line.split()) for line in output.splitlines() if line.strip()]


def assert_shows(printed, shown):
    assert [line for line in lines(shown) if line not in lines(printed)] == [], printed


def succeed(reader, command):
    if command == "make up":
        return reader.start_service(command)
    status, printed = reader.type(command)
    assert status == 0, f"{command}\n{printed}"
    return printed


def follow(reader, page):
    for typed, shown in examples(page):
        assert_shows("".join(succeed(reader, command) for command in typed), shown)


def get(reader, path):
    return httpx.get(reader.url + path, trust_env=False, timeout=60).raise_for_status().json()


@pytest.mark.slow
def test_the_readme(reader):
    follow(reader, README)
    assert get(reader, "/healthz") == {"status": "ok"}


def test_getting_started(reader):
    follow(reader, GETTING_STARTED)

    runs = {run["source"]: run["id"] for run in get(reader, "/api/v1/runs")["items"]}
    submitted = Run.model_validate(get(reader, f"/api/v1/runs/{runs['worker']}"))
    latex = (reader.checkout / "table.tex").read_text()
    for result in submitted.results:
        curve, _, variant = result.benchmark.split(".")
        assert re.search(
            rf"{curve}: {variant} & \S*{result.cycles:,.0f}\S* & \S*\(\d\.\d+\)", latex
        )
    assert runs["worker"] in latex
    assert r"\textit{281,000" in latex

    local = Run.model_validate_json((reader.checkout / "run.json").read_bytes())
    assert str(local.id) == runs["upload"]
    with (reader.checkout / "table.csv").open(newline="") as table:
        measured = [
            row["benchmark"] for row in csv.DictReader(table) if runs["upload"] in row.values()
        ]
    assert sorted(measured) == sorted(result.benchmark for result in local.results)


def test_checking_your_own_paper(reader):
    page = list(blocks(ROOT / "docs/claims.md"))
    paper = next(block for block in page if block.info == "toml")
    (reader.checkout / "my-paper.toml").write_text(paper.content)
    succeed(reader, ". .venv/bin/activate")
    typed = commands(page[page.index(paper) + 1].content)
    printed = "".join(succeed(reader, command) for command in typed)
    assert "my-paper:beats-openssl: Ours takes under 0.9 of OpenSSL's cycles." in printed

    written = reader.checkout / "verdicts.md"
    first = written.read_text()
    assert re.search(r"^### .*", first, re.MULTILINE)[0] == "### Anonymous, 2027"
    [again] = (commands(block.content) for block in blocks(written) if block.info == "sh")
    for command in again:
        succeed(reader, command)
    run = Run.model_validate_json((reader.checkout / "run.json").read_bytes())
    assert str(run.id) not in first
    assert str(run.id) in written.read_text()
    assert "Not measured" not in written.read_text()


@pytest.mark.slow
def test_from_a_kernel_to_a_paper(reader):
    page = list(blocks(ROOT / "docs/artifact.md"))
    for index, block in enumerate(page):
        if block.info in ("toml", "csv", "latex"):
            name = page[index - 2].children[0].content
            (reader.checkout / name).write_text(block.content)
    start, five, _ = (commands(block.content) for block in page if block.info == "sh")
    assert len(five) == 5
    printed = [succeed(reader, each) for each in (". .venv/bin/activate", *start, *five)]
    assert "paper:close-to-openssl" in printed[-5]
    assert printed[-1].splitlines()[-1].startswith("All agrees.")

    table = (reader.checkout / "table.tex").read_text()
    assert table == (reader.checkout / "artifact/tables/table.tex").read_text()
    run = Run.model_validate_json((reader.checkout / "run.json").read_bytes())
    [ours] = (line for line in table.splitlines() if line.startswith("This work"))
    cycles = {result.benchmark: result.cycles for result in run.results}
    columns = "curve25519.keygen curve25519.shared-secret edwards25519.sign edwards25519.verify"
    assert [float(n.replace(",", "")) for n in re.findall(r"[\d,]+\.\d+", ours)] == [
        pytest.approx(cycles[f"{each}.ext-mine"] / 1000, abs=0.051) for each in columns.split()
    ]
    log = (reader.checkout / "paper.log").read_text(errors="replace")
    assert not re.findall(r"Overfull \\hbox.*|Warning.*", log)
    assert "An invented paper" in (reader.checkout / "paper.bbl").read_text()


def documented_statuses():
    """From the page's tables: how the last line begins, and the status that goes with it."""
    rows = re.findall(r"^\| (\d) \| ([A-Z][a-z ]+) \|", REGRESSIONS.read_text(), re.MULTILINE)
    return {beginning: int(status) for status, beginning in rows}


def judge(reader, command, folder=None):
    """The verdict of `compare` or `rerun`, whose status must be the one that the page gives."""
    status, printed = reader.type(command, folder)
    verdict = re.match(r"(.*?)( at a threshold|:)", printed.splitlines()[-1])
    assert verdict, printed
    assert documented_statuses().get(verdict[1]) == status, printed
    return verdict[1], printed


def without_noise(reader, command, slowdown=1.0, grade="quiet"):
    """Repeats a comparison on its own two records, as a perfectly steady machine would write them.

    On a shared machine the real comparison can end in any verdict, so it cannot show that the
    example is able to pass.
    """
    names = [word for word in command.split() if word.endswith(".json")]
    records = [json.loads((reader.checkout / name).read_text()) for name in names]
    cycles = [result["cycles"] for result in records[0]["results"]]
    folder = reader.checkout / "steady"
    folder.mkdir(exist_ok=True)
    for name, record, factor in zip(names, records, (1, slowdown), strict=True):
        for result, median in zip(record["results"], cycles, strict=True):
            if result["status"] == "ok":
                result |= {"samples": [[median * factor] * 64] * 15, "grade": grade}
                result |= {"reason": None, "sampling": None}
        (folder / name).write_text(json.dumps(record))
    return judge(reader, command, folder)


@pytest.mark.slow
def test_regressions(reader):
    succeed(reader, ". .venv/bin/activate")
    comparisons = []
    for (*measurements, last), shown in examples(REGRESSIONS):
        for command in measurements:
            succeed(reader, command)
        if "before.json" not in last:
            assert_shows(succeed(reader, last), shown)
            continue
        judge(reader, last)
        if last.startswith("curvebench compare"):
            comparisons.append(last)
            verdict, printed = without_noise(reader, last)
            assert verdict == "No regression", printed
            assert_shows(printed, shown)
        else:
            assert not shown, "Nothing would check this output."

    assert without_noise(reader, comparisons[0], slowdown=1.03)[0] == "Regression"
    assert without_noise(reader, comparisons[0], grade="contended")[0] == "Cannot tell"
    before, again = (
        Run.model_validate_json((reader.checkout / name).read_bytes())
        for name in ("before.json", "again.json")
    )
    assert again.request == before.request
    assert again.id != before.id

"""A comparison in each format, from the server and from `curvebench export`."""

import csv
import io
import json
import re
from html import escape

import pytest
from markdown_it import MarkdownIt

from curvebench.analysis.formats import FORMATS, latex_text
from curvebench.core.catalogue import load_catalogue
from tests.support.comparisons import described, table_of
from tests.support.import_files import read
from tests.support.processes import curvebench
from tests.support.records import JAC, TED, ZEN3, make_host, make_result, make_run
from tests.support.typesetting import rows_of, typeset

SODIUM, CLAIMS = "curve25519.scalarmult.libsodium", {"constant_time": True}
NAME = '=F₂²⁵¹ λ_mul "v2", 50% & a\\b | <b>*x*</b> [y](z) $1 #2 {~^`} é 中 -- \\input{x}'


def awkward_run():
    build = {"compiler": NAME, "command": ["cc", "-O3"]}
    return make_run(
        described(
            "p256.scalarmult.ext-a_b", 1000, toolchain=NAME, build=build, entry={"timed": NAME}
        ),
        described(
            "p256.scalarmult.ext-λ", 0, toolchain=NAME, status="crashed", reason=f"{NAME}\n\n"
        ),
        host=make_host(NAME),
        processor=ZEN3 | {"microarchitecture": f"[{NAME}"},
        revision=NAME,
    )


def written(format_, *runs, **request):
    return FORMATS[format_][1](table_of(*runs, format=format_, **request))


def csv_lines(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_names_survive_json():
    table = json.loads(written("json", awkward_run()))
    assert table["runs"][0]["host"]["name"] == table["settings"][0]["toolchain"] == NAME


def test_names_stay_text_in_a_spreadsheet_and_nothing_missing_is_0():
    ok, crashed = csv_lines(written("csv", awkward_run()))
    assert ok["host"] == ok["toolchain"] == ok["revision"] == f"'{NAME}"
    assert (ok["value"], ok["unit"], ok["ratio"]) == ("1000.0", "cycles", "")
    assert (crashed["status"], crashed["value"], crashed["rank"]) == ("crashed", "", "")


def test_names_stay_text_in_markdown():
    html = MarkdownIt().enable("table").render(written("markdown", awkward_run()))
    name = escape(NAME).replace("&#x27;", "'")
    assert f"<br>{name}</th>" in html
    assert f"host {name}," in html
    assert (html.count("</th>"), html.count("</td>")) == (2, 4)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("a_b & 50%", r"a\_b \& 50\%"),
        ('\\"', r"\texttt{\char92}\texttt{\char34}"),
        ("F₂⁵ λΩ", r"F\textsubscript{2}\textsuperscript{5} $\lambda$$\Omega$"),
        ("López --x", r"L\'{o}pez -{}-x"),
        ("中\x01", "{[U+4E2D]}{[U+0001]}"),
    ],
)
def test_latex_spells_text_out(text, latex):
    assert latex_text.escape(text) == latex


def every_character():
    run = make_run()
    run["results"][0]["entry"]["timed"] = " ".join(map(chr, range(1, 0x400)))
    return table_of(run)


def awkward_import():
    cell = '"' + NAME.replace('"', '""') + '"'
    header = "paper,implementation,processor,compiler,citation,notes,curve,cycles"
    [run] = read(f"{header}\n{f'{cell},' * 6}p256,159k", name=NAME).runs
    return table_of(run.model_dump(mode="json"))


def whole_catalogue(**request):
    results = (make_result(id_, 1000 + 50 * n) for n, id_ in enumerate(load_catalogue().entries))
    return table_of(make_run(*results), operation=["scalarmult"], baseline=TED, **request)


@pytest.mark.parametrize(
    ("table", "packages"),
    [
        (lambda: table_of(awkward_run(), rows="processor"), "booktabs"),
        (lambda: table_of(awkward_run(), columns="curve"), "booktabs,graphicx"),
        (lambda: table_of(make_run(), threads=[9]), "booktabs"),
        (lambda: table_of(make_run(), baseline=TED, as_shown=True), "booktabs,graphicx"),
        (every_character, "booktabs"),
        (awkward_import, "booktabs"),
        (whole_catalogue, "booktabs,graphicx"),
        (lambda: whole_catalogue(curve=["p256"], as_shown=True), "booktabs,graphicx"),
    ],
)
def test_the_latex_compiles(tmp_path, table, packages):
    assert "Table 1" in typeset(tmp_path, FORMATS["latex"][1](table()), packages=packages)


def test_a_table_that_is_set_in_parts_keeps_each_row_once_and_its_notes():
    table = whole_catalogue(curve=["p256", "curve25519"], as_shown=True)
    floats, _, notes = FORMATS["latex"][1](table).rpartition(r"\end{table}")
    assert floats.count(r"\begin{table}") > floats.count(r"\caption") == 1
    figures = [cell for row in table.rows for cell in row.cells if cell and not cell.published]
    firsts = (re.match(r"\*?([\d,]+)", row[1]) for row in rows_of(floats) if row[1:])
    assert [each[1] for each in firsts if each] == [f"{cell.value:,.0f}" for cell in figures]
    assert floats.count(r"\quad ") == len(table.rows)
    assert r"\emph{Scalar multiplication, constant-time claim (unchecked)}" in floats
    assert "% The table is too long for one page" in floats
    assert "Measured on Zen 3" in notes


@pytest.mark.parametrize(
    ("libraries", "shown"),
    [
        ({"gmp": "6.2.1", "openssl": "3.0"}, "openssl 3.0"),
        ({"openssl": "OpenSSL 3.0.19 27 Jan 2026"}, "OpenSSL 3.0.19"),
    ],
)
def test_as_shown_names_the_curve_and_the_librarys_version(libraries, shown):
    build = {"compiler": "cc", "command": [], "libraries": libraries}
    run = make_run(make_result("p256.scalarmult.openssl", build=build))
    for rows, name in (("implementation", "p256.scalarmult.openssl"), ("curve", "P-256")):
        text = written("markdown", run, rows=rows, as_shown=True, published=False)
        assert f"| {name}<br>" in text
        assert text.count(f"<br>{shown} |") == 1


def test_the_footnotes_make_a_table_citable():
    build = {"compiler": "gcc 12.2.0", "command": ["gcc", "-O3"]}
    run = make_run(make_result(TED, build=build), make_result(JAC, 100_000, grade="contended"))
    run["environment"]["controls"] = {"turbo": {"before": "off", "after": "off"}}
    text = written("markdown", run, baseline=JAC)
    for fact in (
        "80,000 (0.800)",
        "Measured on Zen 3 (AMD EPYC 7763)",
        "gcc 12.2.0, -O3",
        "turbo off, SMT unknown",
        "median of its launches' medians",
        "Recoding, precomputation",
        "Patrick Longa, Catherine Gebotys",
        "Published in Longa-Gebotys, Table 8, and not measured here",
        "Provisional and unranked",
        "A provisional ratio",
        run["id"],
    ):
        assert fact in text
    assert "80,000" not in written("markdown", run, baseline=JAC, values="ratio")
    assert "0.800" not in written("markdown", run, baseline=JAC, values="cycles")


def test_the_latex_has_readable_names_the_best_in_bold_and_one_paragraph():
    build = {"compiler": "gcc (Debian 12.2.0-14) 12.2.0", "command": ["gcc", "-O3"]}
    run = make_run(
        make_result(SODIUM, 120_000, build=build | {"libraries": {"libsodium": "1.0.18"}}),
        described("curve25519.scalarmult.ext-a", 90_000, build=build, entry=CLAIMS),
        described(
            "curve25519.scalarmult.ext-b", 1000, build=build, entry=CLAIMS, grade="contended"
        ),
        host=make_host("my-laptop"),
    )
    text = written("latex", run, baseline=SODIUM)
    assert [row[:3] for row in rows_of(text)[1:]] == [
        ["Scalar multiplication, constant-time claim (unchecked)"],
        ["a", "*90,000*", "(0.750)"],
        ["libsodium 1.0.18", "120,000", "(1.000)"],
        ["b", "1,000", "(0.00833)^c,d"],
    ]
    for fact in (
        "ratio to libsodium 1.0.18",
        "Measured on Zen 3 (AMD EPYC 7763), with gcc 12.2.0, -O3; turbo unknown, SMT unknown",
        "median of its launches' medians",
        "Provisional and unranked",
        r"Sprenkels, Table 7.2\citeifknown{sprenkels}",
        run["id"],
    ):
        assert fact in text
    assert not any(word in text for word in ("scalarmult", "my-laptop"))
    assert "90,000" not in written("latex", run, baseline=SODIUM, values="ratio")
    assert "0.750" not in written("latex", run, baseline=SODIUM, values="cycles")


def test_a_published_figure_is_cited_only_in_a_paper_that_has_its_entry(tmp_path):
    run = make_run(make_result(SODIUM))
    assert "[?]" not in "".join(typeset(tmp_path, written("latex", run)).split())
    text = typeset(tmp_path, written("latex", run), written("bibtex", run))
    assert "Sprenkels, Table 7.2 [1]" in text
    assert "[1] Amber Sprenkels. ECC optimization on Sandy Bridge" in text


def test_the_command_gives_the_same_table_from_the_server_and_from_the_record(server, tmp_path):
    run = make_run(make_result(TED), make_result(JAC, 100_000), host=make_host(NAME))
    server.upload(run)
    (record := tmp_path / "run.json").write_text(json.dumps(run))
    options = ("export", "ted*", "--baseline", JAC, "--variable-time", "--no-published")
    curvebench(*options, "--output", str(tmp_path / "t.csv"), url=server.url)
    [served] = csv_lines((tmp_path / "t.csv").read_text(encoding="utf-8"))
    [local] = csv_lines(curvebench(*options, "--format", "csv", "--record", str(record)).stdout)
    assert served == local | {"source": "upload"}
    assert (served["benchmark"], served["ratio"], served["run"]) == (TED, "0.8", run["id"])
    response = server.anyone.get("/table?format=latex")
    assert response.headers["content-type"] == "text/x-tex; charset=utf-8"


def test_the_command_names_the_cause_of_a_failure(tmp_path):
    (record := tmp_path / "run.json").write_text(json.dumps(make_run()))
    (retracted := tmp_path / "old.json").write_text(
        json.dumps(make_run(retraction={"reason": "x"}))
    )
    for options, cause in [
        (("--format", "pdf"), "format"),
        (("--baseline", "nothing"), "No benchmark or processor matches"),
        (("--record", str(tmp_path / "none.json")), "none.json: No such file"),
        (("--record", str(retracted)), "was retracted"),
        (("--output", str(tmp_path)), "Cannot write"),
    ]:
        done = curvebench("export", "--record", str(record), *options)
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr

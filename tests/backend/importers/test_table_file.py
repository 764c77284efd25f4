"""An author's table file, from records to the page."""

import csv
import gzip
import io
import json

import pytest
from markdown_it import MarkdownIt

from curvebench.errors import CurvebenchError
from curvebench.importers.table_file import read_table_file, typeset, write_table
from curvebench.record.digest import digest_of
from tests.support import typesetting
from tests.support.comparisons import described, on_day, records
from tests.support.nonconforming import NONCONFORMING
from tests.support.processes import curvebench
from tests.support.records import HASWELL, make_host, make_result, make_run
from tests.support.typesetting import rows_of

PASSED = {"method": "vectors", "outcome": "passed"}
TRACED = {"known_answers": PASSED, "constant_time": {"method": "trace", "outcome": "passed"}}
LEAKS = TRACED | {"constant_time": {"method": "trace", "outcome": "leak"}}
SUBJECTS = ("curve25519.keygen", "curve25519.shared-secret", "edwards25519.sign")
QUOTED = """paper,implementation,curve,operation,processor,cycles,clock,constant_time,citation
Example,Ladder,X25519,keygen,Skylake,5k,core,yes,"Anonymous. An invented paper, 50% {true"
"""
PAPER = """caption = "Costs"
label = "tab:costs"
unit = "kilocycles"
quoted = "quoted.csv"
columns = [
  { curve = "X25519", operation = "keygen" },
  { curve = "X25519", operation = "shared-secret" },
  { curve = "Ed25519", operation = "sign" },
]
rows = [
  { group = "Libraries", variant = "libsodium", cite = "libsodium" },
  { group = "This work", variant = "ext-a", label = { latex = '$2^{51}$', text = "Ours" } },
  { group = "Quoted", paper = "Example" },
]
"""


def kernel(name, cycles, *, subject=SUBJECTS[0], entry=None, **fields):
    entry = {"constant_time": True} | (entry or {})
    return described(f"{subject}.ext-{name}", cycles, entry=entry, **{"checks": TRACED} | fields)


def paper_run():
    build = {"compiler": "gcc 12", "command": ["-O3"], "libraries": {"libsodium": "1.0.18"}}
    return make_run(
        *(kernel("a", 20_040 * n, subject=each, build=build) for n, each in enumerate(SUBJECTS, 1)),
        *(
            make_result(f"{each}.libsodium", 50_000, checks=TRACED, build=build)
            for each in SUBJECTS
        ),
        host=make_host("my-laptop"),
    )


def simple(*variants, top="", columns='{ operation = "keygen" }'):
    rows = (each if "=" in each else f'variant = "ext-{each}"' for each in variants)
    lines = "".join(f"  {{ {row} }},\n" for row in rows)
    return f'caption = "C"\ncolumns = [{columns}]\n{top}\nrows = [\n{lines}]\n'


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "quoted.csv").write_text(QUOTED)
        (path := tmp_path / "table.toml").write_text(text)
        return path

    return save


@pytest.fixture
def written(saved):
    return lambda text, *runs: write_table(read_table_file(saved(text)), records(*runs))


@pytest.fixture
def figures(written):
    return lambda *given: [row[1:] for row in rows_of(written(*given)[".tex"])[1:]]


def test_a_table_has_its_authors_words_and_order_and_typesets(written, tmp_path):
    texts = written(PAPER, run := paper_run())
    assert rows_of(texts[".tex"]) == [
        ["", "X25519", "Ed25519"],
        ["Implementation", "Key generation", "Shared secret", "Sign"],
        ["Libraries"],
        ["libsodium 1.0.18~libsodium", "50.0", "50.0", "*50.0*"],
        ["This work"],
        ["$2^51$", "*20.0*", "*40.1*", "60.1"],
        ["Quoted"],
        ["Example, Ladder~example^a", "5", "--", "--"],
    ]
    assert r"\caption{Costs}\label{tab:costs}" in texts[".tex"]
    page, digest = (
        typesetting.typeset(tmp_path, texts[".tex"], texts[".bib"]),
        digest_of(*records(run)),
    )
    for fact in (
        "Thousands of cycles",
        "Quoted from Example, on Skylake",
        "with gcc 12, -O3",
        "ags: libsodium 1.0.18",
        "libsodium 1.0.18. Software",
        "Anonymous. An invented paper, 50%",
        digest[:16],
    ):
        assert fact in page
    assert "| Ours | **20.0** | **40.1** | 60.1 |" in texts[".md"]
    lines = list(csv.DictReader(io.StringIO(texts[".csv"])))
    assert [lines[3][key] for key in ("row", "column", "value", "rank", "digest")] == [
        *("Ours", "X25519: Key generation", "20040.0", "1", digest)
    ]
    assert not any("my-laptop" in text for text in texts.values())


@pytest.mark.parametrize(
    ("fields", "remark"),
    [
        ({"grade": "contended"}, "Provisional and unranked"),
        ({"checks": TRACED | {"known_answers": None}}, "Unverified and unranked"),
        ({"checks": NONCONFORMING["checks"] | TRACED}, "Nonconforming and unranked"),
        ({"checks": LEAKS}, "Its constant-time check found a leak"),
        ({"entry": {"constant_time": False}}, "Variable time"),
        ({"entry": {"batch": 8, "measures": "throughput"}}, "For each result of a batch of 8"),
        ({"hand_off": 100}, "On 2 threads"),
        ({"clock": "tsc", "grade": None}, "In TSC ticks"),
        ({"toolchain": "clang"}, "On Zen 3 (AMD EPYC 7763) with clang: not ranked"),
    ],
)
def test_an_unlike_figure_has_one_mark_and_is_never_the_best(written, fields, remark):
    run = make_run(kernel("a", 2000), kernel("b", 3000), kernel("odd", 1000, **fields))
    text = written(simple("a", "odd", "b"), run)[".tex"]
    assert rows_of(text)[1:] == [["a", "*2,000*"], ["odd", "1,000^a"], ["b", "3,000"]]
    assert rf"\textsuperscript{{a}}\,{remark}" in text


def test_bold_is_among_the_rows_shown_and_needs_a_rival(written, figures):
    cycles = {"hidden": 500, "a": 100_000, "b": 100_050, "c": 120_000}
    run = make_run(*map(kernel, cycles, cycles.values()), kernel("x", 0, status="wrong"))
    assert figures(simple("a", "c", "x"), run) == [["*100,000*"], ["120,000"], ["wrong"]]
    assert figures(simple("a", "x"), run) == [["100,000"], ["wrong"]]
    assert figures(simple("c", "b", "a"), run) == [["120,000"], ["*100,050*"], ["*100,000*"]]
    assert "are all bold" in written(simple("a", "b"), run)[".tex"]
    assert "are all bold" not in written(simple("a", "c"), run)[".tex"]


def test_a_lower_kind_has_no_best_of_its_own_beside_the_usual_one(figures):
    batched = (kernel(name, n, entry={"batch": 8}) for name, n in (("b", 100), ("c", 200)))
    run = make_run(kernel("a", 900), *batched)
    assert figures(simple("a", "b", "c"), run) == [["900"], ["100^a"], ["200^a"]]
    assert figures(simple("b", "c"), run) == [["*100*"], ["200"]]


@pytest.mark.parametrize(
    ("cycles", "printed"),
    [
        ((36_400, 41_500), ["*36*", "42"]),
        ((36_000, 36_400), ["*36.0*", "36.4"]),
        ((400, 41_500), ["*0.40*", "41.50"]),
    ],
)
def test_kilocycles_get_the_digits_that_keep_them_true(saved, cycles, printed):
    table = read_table_file(saved(simple("a", "b", top='unit = "kilocycles"\ndigits = 0')))
    done = typeset(table, records(make_run(*map(kernel, "ab", cycles))), {})
    assert [row[1] for row in rows_of(done.texts[".tex"])[1:]] == printed
    assert len(done.remarks) == ("." in printed[0])


def test_processors_as_columns_each_have_their_best_and_their_ratios(written):
    zen = make_run(kernel("a", 1000), kernel("b", 2000))
    haswell = make_run(kernel("a", 6000), kernel("b", 3000), processor=HASWELL)
    columns = '{ processor = "Haswell" }, { processor = "AuthenticAMD-25-1" }'
    table = simple("a", 'variant = "ext-b", baseline = true', columns=columns)
    text = written(table, zen, haswell)[".tex"]
    assert rows_of(text) == [
        ["Implementation", "Haswell", "Zen 3"],
        ["a", "6,000", "(2.000)", "*1,000*", "(0.500)"],
        ["b", "*3,000*", "(1.000)", "2,000", "(1.000)"],
    ]
    assert "in brackets the ratio to b." in text


def test_a_papers_own_figure_is_quoted_and_cited(written):
    row = 'paper = "sprenkels", curve = "X25519", processor = "Intel Ivy Bridge"'
    table = simple("a", row, columns='{ operation = "scalarmult" }')
    texts = written(table, make_run(kernel("a", 200_000, subject="curve25519.scalarmult")))
    assert [row[1] for row in rows_of(texts[".tex"])[1:]] == ["200,000", "157,000^b,c"]
    assert "The paper quotes this from Chou" in texts[".tex"]
    assert r"\cite{sprenkels}" in texts[".tex"]
    assert "author = {Amber Sprenkels}" in texts[".bib"]


def test_a_row_of_two_versions_of_the_code_is_marked(written):
    def run(sha256, **fields):
        build = {"compiler": "cc", "command": [], "source_sha256": sha256 * 64}
        return make_run(kernel("a", 1000, build=build), **fields)

    table = simple("a", columns='{ processor = "Haswell" }, { processor = "Zen 3" }')
    for sha256 in "ab":
        text = written(table, run("a"), run(sha256, processor=HASWELL))[".tex"]
        assert ("different source code" in text) == (sha256 == "b")


def test_the_paragraph_gives_the_flags_that_are_not_the_toolchains(written):
    def built(name, *command, **more):
        return kernel(name, 1000, build={"compiler": "gcc 12", "command": command, **more})

    run = make_run(
        built("a", "-march=native", "-fPIC", "-O3"),
        built("b", "-O2", "-DX", project={"command": "make", "compilations": []}),
        built("c", "-O3"),
    )
    text = written(simple("a", "b", "c"), run)[".tex"]
    assert "The flags of a include -march=native. The flags of b include -O2. Each" in text
    assert "The flags of external code include -march=native." in written(simple("a"), run)[".tex"]


def test_a_quoted_figure_that_no_cell_shows_is_named(saved):
    table = read_table_file(saved(simple("a", top='quoted = "quoted.csv"')))
    [remark] = typeset(table, records(make_run(kernel("a", 1000))), {}).remarks
    assert remark == "quoted.csv: no cell shows the figure of line 2."


def test_labels_are_text(written, tmp_path):
    label = json.dumps(r"1. [x] \input{y} 50% & $a_b$ | <i>")
    table = simple(f'variant = "ext-a", label = {label}, group = {label}', top=f"heading = {label}")
    texts = written(table.replace('"C"', label), make_run(kernel("a", 1000)))
    assert typesetting.typeset(tmp_path, texts[".tex"]).count("50% &") == 4
    html = MarkdownIt().enable("table").render(texts[".md"])
    assert html.count(r"1. [x] \input{y} 50% &amp; $a_b$ | &lt;i&gt;") == 4


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (simple("a", "mien"), "line 6: No variant matches 'ext-mien'. Nearest: ext-mine"),
        (simple("a", "twice"), 'line 6: .* 2 figures. Choose by `toolchain` ."clang", "gcc"'),
        (
            simple("far"),
            'line 5: .* Choose by `processor` ."AuthenticAMD-25-1", "GenuineIntel-6-60"',
        ),
        (simple("a", top='processor = "Zen3"'), "line 3: No processor .* Nearest: Zen 3"),
        (simple("a", columns='{ operation = "keygne" }'), "line 2: .* Nearest: keygen"),
        (simple("a", "signs"), "line 6: This row has no figure in any column"),
        (
            simple("a", columns='{ operation = "keygen" }, { operation = "sign" }'),
            "line 2: No row has a figure in this column",
        ),
        (
            simple("split", columns='{ operation = "keygen" }, { operation = "sign" }'),
            "line 5: This row's figures were not measured alike. Choose by `processor`",
        ),
        (simple("a", "a"), "line 6: This shows curve25519.keygen.ext-a again"),
        (simple('varient = "ext-a"'), "line 5: .*No such key. Nearest: variant"),
        (simple('variant = "ext-a", cite = "a}b"'), "line 5: .*a key has only"),
        (simple("label = { latex = '$x' }"), "line 5: .*left open"),
        (simple('label = { latex = "\\textbf{x}" }'), "line 5: .*single quotes"),
        (simple('paper = "Exampel"', top='quoted = "quoted.csv"'), "line 5: .*Nearest: Example"),
        (simple("a", top='quoted = "none.csv"'), "line 3: .*none.csv: No such file"),
        (simple("a", top='quoted = "table.toml"'), "line 3: .*table.toml: "),
        (simple("a", top="digits = 1"), "line 3: `digits` needs"),
        (
            simple("a", top='digests = ["0123456789ab"]'),
            "line 3: These are not the records' digests",
        ),
    ],
)
def test_a_mistake_is_named_with_its_line(written, table, message):
    zen = make_run(
        *(kernel(name, 1000) for name in ("a", "mine", "twice", "far", "split")),
        kernel("twice", 1000, toolchain="clang"),
        kernel("signs", 1000, subject=SUBJECTS[2]),
    )
    other = make_run(
        kernel("far", 900), kernel("split", 900, subject=SUBJECTS[2]), processor=HASWELL
    )
    with pytest.raises(CurvebenchError, match=f"table.toml: {message}"):
        written(table, zen, other)


def test_a_newer_record_is_shown_and_said_and_a_pin_holds_the_table_to_one(saved, figures):
    old, new = on_day(1, kernel("a", 1000)), on_day(2, kernel("a", 2000))
    done = typeset(read_table_file(saved(simple("a"))), records(new, old), {})
    assert rows_of(done.texts[".tex"])[1] == ["a", "2,000"]
    assert "several records have a result for 1 of the cells" in done.remarks[0]
    pinned = simple("a", top=f'digests = ["{digest_of(*records(old))[:16]}"]')
    assert figures(pinned, old) == [["1,000"]]
    with pytest.raises(CurvebenchError, match=digest_of(*records(new))[:16]):
        figures(pinned, old, new)


def test_a_table_that_cannot_fit_says_so_and_still_typesets(written, tmp_path):
    run = make_run(*(kernel(str(n), 1000 + 100 * n) for n in range(60)))
    long = written(simple(*map(str, range(60))), run)[".tex"]
    assert "% The table is too long for one page" in long
    assert "6,900" in typesetting.typeset(tmp_path, long)
    wide = written(simple(f'variant = "ext-0", label = "{"wide " * 20}"'), run)[".tex"]
    assert "% wider than a page's text" in wide
    typesetting.typeset(tmp_path, wide)
    assert "Package curvebench Warning: The table is" in (tmp_path / "paper.log").read_text()
    assert "% The table is" not in written(simple("0"), run)[".tex"]


def test_the_nearest_view_has_the_tables_benchmarks(saved):
    table, runs = read_table_file(saved(PAPER)), records(paper_run())
    assert (table.name, table.caption, list(table.inputs)) == ("table", "Costs", ["quoted.csv"])
    assert table.quoted == read_table_file(saved(PAPER)).quoted
    request = table.request(runs + table.quoted)
    assert (len(request.benchmark), request.columns, request.published) == (7, "operation", True)


def test_a_server_and_a_gzipped_record_give_the_same_files(server, saved, tmp_path):
    server.upload(on_day(1, kernel("a", 1000)) | {"finished_at": "2025-03-01T12:00:00Z"})
    server.upload(run := paper_run() | {"finished_at": "2025-03-02T12:00:00Z"})
    (record := tmp_path / "run.json.gz").write_bytes(gzip.compress(json.dumps(run).encode()))
    path = saved(PAPER.replace('cite = "libsodium"', 'cite = ["libsodium", "Mine:24"]'))
    expected = write_table(read_table_file(path), records(run))
    for number, source in enumerate((("--record", record), ("--url", server.url))):
        (folder := tmp_path / str(number)).mkdir()
        done = curvebench("export", "--table", path, *source, "--output", folder / "t.tex")
        assert done.stderr == "curvebench: your own bibliography must have Mine:24.\n"
        for suffix in (".tex", ".bib"):
            assert (folder / f"t{suffix}").read_text() == expected[suffix]
    done = curvebench("export", "--table", saved(PAPER.replace('"sign"', '"sing"')), url=server.url)
    assert (done.returncode, "line 8: No operation matches 'sing'" in done.stderr) == (2, True)


def test_the_command_writes_over_nothing_of_the_authors(saved, tmp_path):
    (record := tmp_path / "run.json").write_text(json.dumps(paper_run()))
    (halved := tmp_path / "halved.json").write_text(record.read_text().replace("50000", "25000"))
    path, bib = saved(PAPER), tmp_path / "t.bib"

    def export(output, *options):
        return curvebench("export", "--record", record, "--output", tmp_path / output, *options)

    export("t.tex", "--table", path)
    bib.write_text(mine := bib.read_text() + "@misc{mine, note = {Mine}}\n")
    done = export("t.tex", "--table", path)
    assert (done.returncode, "t.bib is your own or was edited" in done.stderr) == (0, True)
    for output, options, cause in (
        ("t.bib", ("--table", path), "your own or was edited"),
        ("quoted.csv", ("--table", path), "will not write over it"),
        ("t.tex", ("--record", halved), "and they differ"),
        ("table.toml", (), "table.toml exists"),
        ("t.tex", ("--table", path, "--curve", "p256"), "Leave out --curve"),
    ):
        done = export(output, *options)
        assert (done.returncode, cause in done.stderr) == (2, True)
    kept = [each.read_text() for each in (bib, path, tmp_path / "quoted.csv")]
    assert kept == [mine, PAPER, QUOTED]


def test_a_table_file_to_start_from_gives_a_table_at_once(tmp_path):
    run = paper_run()
    run["results"] += [kernel("a", 9000, toolchain="clang"), make_result()]
    (record := tmp_path / "run.json").write_text(json.dumps(run))
    curvebench("export", "--record", record, "--output", path := tmp_path / "new.toml")
    assert rows_of(write_table(read_table_file(path), records(run))[".tex"])[2:] == [
        ["This work"],
        ["a", "*20.0*", "*40.1*", "60.1"],
        ["Libraries"],
        ["libsodium 1.0.18", "50.0", "50.0", "*50.0*"],
    ]

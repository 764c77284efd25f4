"""Reading a paper's figures from a CSV, as people really save it."""

import csv
import gzip
import io
import re
import unicodedata
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from curvebench.importers.errors import BadFileError
from tests.support.checkout import ROOT
from tests.support.import_files import HEADER, one_row, read, results

CLEAN = (
    f"{HEADER},notes\n"
    "Example,fast,curve25519,Haswell,159000,,core,déjà vu\n"
    "Example,slow,p256,Haswell,312500,,tsc,\n"
)
UNICODE = ("utf-8", "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")))
ENCODINGS = (*UNICODE, "cp1252")
SEEDED = settings(max_examples=100, deadline=None, database=None)


def ids(data):
    return [run.id for run in read(data).runs]


def with_figures(*figures, delimiter=","):
    text = io.StringIO()
    rows = [["P", f"v{n}", "p256", "CPU", figure, "", ""] for n, figure in enumerate(figures)]
    csv.writer(text, delimiter=delimiter).writerows([HEADER.split(","), *rows])
    return text.getvalue()


def values(data, **options):
    return [result.cycles for result in results(data, **options).values()]


def test_the_example_in_the_docs_is_read_as_they_say():
    page = (ROOT / "docs/tables.md").read_text().partition("## Import a paper's figures")[2]
    assert values(re.search(r"```csv\n(.*?)```", page, re.S)[1]) == [111_000, 222_000, 333_000]


@pytest.mark.parametrize(
    ("name", "encodings"),
    [
        *((name, ENCODINGS) for name in ("É", "Müller", "ÿþ", "Core™ i7 ®", "“q” ±3", "+AGE-")),
        *((name, UNICODE) for name in ("τNAF", "Hışıl Ёж", "楕円曲線" * 8)),  # noqa: RUF001
    ],
)
def test_a_name_is_read_letter_for_letter_however_short_or_long_the_file(name, encodings):
    for encoding, gap in product(encodings, ("\n", ("\n" + " " * 999) * 250 + "\n")):
        text = one_row(name=name).replace("\n", gap, 1)
        [result] = results(text.encode(encoding)).values()
        assert result.imported.implementation == name, encoding


def test_only_a_file_that_is_not_unicode_gets_a_note_on_its_encoding():
    texts = one_row().encode(), one_row(name="é").encode(), one_row(name="é").encode("cp1252")
    assert [any("1252" in note for note in read(text).report.notes) for text in texts] == [0, 0, 1]


def test_a_row_keeps_all_that_it_says():
    [result] = results(
        "paper,implementation,curve,processor,kcycles,clock,operation,compiler,constant time,"
        "threads,batch,statistic,year,citation,notes\n"
        "Example,AVX2 ladder,X25519,Haswell,159.5,rdtsc,keygen,GCC 9,yes,2,4,mean,2020,Full,Note\n"
    ).values()
    entry, imported = result.entry, result.imported
    assert entry.id == "curve25519.keygen.ext-import-example-avx2-ladder-2threads-batch4"
    assert (result.cycles, result.clock, result.toolchain) == (159_500, "tsc", "GCC 9")
    assert (entry.constant_time, entry.threads, entry.batch) == (True, 2, 4)
    assert (imported.source, imported.citation, imported.date) == ("Example", "Full", "2020")
    assert (imported.statistic, imported.notes, imported.line) == ("mean", ["Note"], 2)


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "sep": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no-last-newline": CLEAN.rstrip(),
    "title": f'Table 3: "cycles, by curve; and so on\n\n{CLEAN}',
    "footer": f"{CLEAN}\nSource: a paper,,\n",
    "upper-case": CLEAN.upper(),
    "blank-rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "spaces": CLEAN.replace(",", " , "),
    "quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "empty-columns": re.sub(r"(?m)^.+$", r",\g<0>,,", CLEAN),
    "sorted": "\n".join([CLEAN.splitlines()[0], *CLEAN.splitlines()[:0:-1]]),
    "decomposed": CLEAN.replace("é", "e\N{COMBINING ACUTE ACCENT}"),
    "gzip": gzip.compress(CLEAN.encode()),
    **{name: CLEAN.encode(name) for name in ENCODINGS},
    **{f"{name}-ctrl-z": f"{CLEAN}\x1a".encode(name) for name in ENCODINGS},
    **{
        figure: CLEAN.replace("159000", f'"{figure}"')
        for figure in (
            *("159k", "159 kcc", "159K", "159,000", "159 000", "159'000", "159000.0", "159000,0"),
            *("159\N{THIN SPACE}000", "159\xa0000", "159\N{NARROW NO-BREAK SPACE}000"),
            *("0.159M", "0,159 Mcc", "1.59E+05", "1,59e5", "159 kilocycles", "159,000 cycles"),
        )
    },
    "unit": CLEAN.replace("159000,", "159,kcc"),
    "unit-twice": CLEAN.replace("159000,", "159k,kcc"),
    "semicolons-and-thousands": CLEAN.replace(",", ";").replace("159000", "159,000"),
    "decimal-comma": CLEAN.replace(",", ";").replace("312500;", "312,5;kcycles"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_gives_the_clean_files_run(form):
    assert values(SAVED[form]) == [159_000, 312_500]
    assert ids(SAVED[form]) == ids(CLEAN)


def test_a_changed_figure_gives_another_run():
    assert ids(CLEAN.replace("159000", "159001")) != ids(CLEAN)


@pytest.mark.parametrize(
    ("figure", "delimiter", "point", "comma"),
    [
        ("159.000", ",", 159, 159_000),
        ("1,234 kcc", ",", 1_234_000, 1234),
        ("1.234k", ";", 1234, 1_234_000),
    ],
)
def test_an_ambiguous_figure_says_why_and_an_option_settles_it(figure, delimiter, point, comma):
    text = with_figures(figure, delimiter=delimiter)
    with pytest.raises(BadFileError, match=f"Line 2, column 5 .* may be {point} or {comma}.*--dec"):
        read(text)
    assert values(text, decimal="point") + values(text, decimal="comma") == [point, comma]


def test_the_other_figures_settle_a_decimal_mark():
    assert values(with_figures("159.000", "1.234.567")) == [159_000, 1_234_567]
    assert values(with_figures("1,234 kcc", "12,5 kcc")) == [1234, 12_500]
    assert values(with_figures("1.234 Mcc")) == [1_234_000]
    with pytest.raises(BadFileError, match="may be 159000 or 159"):
        read(with_figures("159,000", "12,5"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        *(
            (one_row(bad), r"Line 2, column 5 \(cycles\): .* not a number")
            for bad in ("NaN", "Infinity", "true", "15 9000", "159-160", "<159")
        ),
        (one_row("159000²"), "column 5 .* no known unit"),
        (one_row("-18"), "column 5 .* negative"),
        *((one_row(bad), "above 0 and below") for bad in ("0", "1e999", "18446744073709551000")),
        (one_row(""), "column 5 .* empty"),
        (one_row("159,000"), "column 5 .* Put the number in quotes"),
        (one_row(unit="cyc/s"), r"column 6 \(unit\): 'cyc/s' is no known unit"),
        (one_row("159k", "Mcc"), "the two disagree"),
        (one_row("159000 cycles", "kcc"), "column 5 .* unit"),
        (one_row(unit="ticks"), r"column 7 \(clock\): the figure is in ticks"),
        (one_row(clock="wall"), "column 7 .* none of pmu"),
        (one_row(name="x" * 10_000), "column 2 .* the limit is 255"),
        (one_row(name='"open'), "Line 2: a quotation mark opens"),
        (one_row(name="a\x1b[2J"), "column 2 .* control character"),
        (one_row(name="a\0"), "Line 2: .* NUL"),
        (one_row(name="a,b"), "Line 2: it has more cells"),
        (one_row() + one_row("1", name="FAST").splitlines()[1], "Line 3: this and line 2"),
        (one_row().replace("unit", "unti"), "Line 1, column 6: .* Is it unit"),
        (one_row().replace("unit", "kcc"), "Line 1, column 6: .* repeats column 5"),
        (one_row().replace("paper", "who"), "Line 1: the header lacks paper"),
        (one_row(name="é").encode() + b"\xe9", "Line 3: it is not UTF-8"),
        (one_row() + "P;a;p256;CPU;5", "Line 3: its cells are not parted by ','"),
        (HEADER, "no row follows"),
        ("", "empty"),
        ("hello", "neither a SUPERCOP data file nor a CSV"),
        ('{"format": 1}', "curvebench upload"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_a_fault_is_named_with_its_place(text, complaint):
    with pytest.raises(BadFileError, match=complaint):
        read(text)


def test_lines_are_counted_through_titles_and_cells_that_span_them():
    text = "Title\n\n" + one_row(name='"two\nlines"') + one_row("x").splitlines()[1]
    with pytest.raises(BadFileError, match="Line 6, column 5"):
        read(text)


def test_what_is_left_out_or_assumed_is_said():
    rows = ["P,a,FourQ,CPU,59k,,,x", "P,b,p256,IGLOO 2,8.6,ms,,y"]
    reading = read("\n".join([f"{HEADER},page", *rows]))
    [result] = reading.runs[0].results
    assert (result.cycles, result.clock) == (59_000, "unknown")
    said = " ".join(reading.report.notes)
    assert all(
        words in said for words in ("'page'", "Line 3 is left out", "fourq", "unknown clock")
    )


def test_long_names_that_differ_at_the_end_stay_apart():
    names = [f"{'x' * 254}{last}" for last in "ab"]
    found = results(one_row(name=names[0]) + one_row(name=names[1]))
    assert sorted(result.imported.implementation for result in found.values()) == names


@seed(9)
@SEEDED
@given(
    cycles=st.integers(1, 10**12 - 1),
    group=st.sampled_from(["", ",", " ", "\xa0", "\N{THIN SPACE}", "'"]),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le"]),
)
def test_any_whole_figure_comes_back_exactly(cycles, group, delimiter, encoding):
    text = with_figures(f"{cycles:,}".replace(",", group), delimiter=delimiter)
    assert values(text.encode(encoding)) == [cycles]


@seed(9)
@SEEDED
@given(cycles=st.integers(1, 10**9), mark=st.sampled_from(".,"), delimiter=st.sampled_from(",;"))
def test_kilocycles_are_exact_or_called_ambiguous(cycles, mark, delimiter):
    text = with_figures(f"{cycles // 1000}{mark}{cycles % 1000:03} kcc", delimiter=delimiter)
    assert values(text, decimal="point" if mark == "." else "comma") == [cycles]
    if 1000 <= cycles < 10**6 and (mark, delimiter) != (".", ","):
        with pytest.raises(BadFileError, match="may be"):
            read(text)
    else:
        assert values(text) == [cycles]


@seed(9)
@SEEDED
@given(name=st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=20))
def test_any_name_is_kept(name):
    [result] = results(one_row(name='"' + name.replace('"', '""') + '"')).values()
    assert result.imported.implementation == unicodedata.normalize("NFC", name)


@seed(9)
@settings(SEEDED, max_examples=300)
@given(place=st.integers(0, 110), cut=st.integers(0, 6), noise=st.binary(max_size=6))
def test_a_damaged_file_is_refused_or_gives_only_imported_figures(place, cut, noise):
    data = one_row().encode()
    with suppress(BadFileError):
        found = results(data[:place] + noise + data[place + cut :])
        assert all(".ext-import-" in id_ and each.imported for id_, each in found.items())


def test_names_that_differ_only_in_their_signs_are_different_implementations():
    def by_name(*names):
        rows = [f"P,{name},X25519,Haswell,{n}000,,core" for n, name in enumerate(names, 1)]
        found = results("\n".join([HEADER, *rows])).values()
        return {each.imported.implementation: (each.benchmark, each.cycles) for each in found}

    found = by_name("C", "C++", "C#", "C*", "C (asm)")
    assert [found[name][1] for name in ("C", "C++", "C#", "C*")] == [1000, 2000, 3000, 4000]
    # A name that collides with none keeps its id, whatever else the file holds.
    for name in ("C", "C++", "C#", "C (asm)"):
        assert found[name][0] == by_name(name)[name][0]

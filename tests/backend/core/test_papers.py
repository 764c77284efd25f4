import hashlib
import json
import subprocess
import sys
from collections import Counter

import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers import Conditions, figures_for, load_papers, published_figures
from curvebench.core.resources import KERNELS
from curvebench.errors import CurvebenchError
from curvebench.record import Benchmark

FIGURES = {figure.id: figure for figure in published_figures()}
CYCLE_FIGURES = {
    "longa-gebotys": {"2": 24, "3": 42, "4": 18, "5": 3, "6": 14, "7": 6, "8": 30},
    "massolino": {"4": 21, "5": 24, "6": 40},
    "negre-robert": {"4": 16},
    "sprenkels": {"7.2": 5, "7.3": 6},
    "taverne": {"2": 62, "3": 20, "4": 74},
}


def under(prefix):
    found = [figure for id_, figure in FIGURES.items() if id_.startswith(f"{prefix}:")]
    assert found, prefix
    return found


def value(id_):
    return FIGURES[id_].value


def saving(faster, slower):
    return 100 * (1 - faster / slower)


def benchmark(id_, **fields):
    curve, operation, _ = id_.split(".")
    return Benchmark(id=id_, curve=curve, operation=operation, origin="paper", **fields)


@pytest.mark.parametrize("paper", CYCLE_FIGURES)
def test_each_table_has_all_its_cycle_figures(paper):
    counts = Counter(figure.table for figure in under(paper) if figure.unit == "cycles")
    assert counts == CYCLE_FIGURES[paper]
    assert [table.id for table in load_papers()[paper].tables] == list(counts)


def test_an_author_is_not_misspelt_as_in_the_scan():
    assert "Lejla Batina" in load_papers()["massolino"].authors


def test_ids_are_unique_and_stable():
    assert len(FIGURES) == len(published_figures())
    ids = sorted(id_ for id_, figure in FIGURES.items() if figure.paper in CYCLE_FIGURES)
    # People link to these ids: change the digest only for ids that are added.
    assert hashlib.sha256("\n".join(ids).encode()).hexdigest()[:16] == "07c5245b6ad3b079"


@pytest.mark.parametrize(
    ("id_", "cycles", "printed", "processor", "compiler", "threads"),
    [
        ("longa-gebotys:4:double:opteron-ir", 803, "803", "AMD Opteron 252", "GCC 4.4.1", 1),
        ("longa-gebotys:6:mul:seq2", 128, "128", "Core 2 Duo E6750", None, 1),
        ("longa-gebotys:8:ted256189:core2", 281_000, "281000", "Core 2 Duo E6750", "GCC 4.4.1", 1),
        ("longa-gebotys:8:jac256189:xeon", 343_000, "343000", "Xeon E5440", "GCC 4.3.4", 1),
        ("longa-gebotys:8:gls-ref4:core2", 293_000, "293000", "Core 2 Duo", None, None),
        ("longa-gebotys:8:curve25519:core2", 386_000, "386000", "Core 2 Duo E6700", None, None),
        ("longa-gebotys:8:hisil-jacobian:core2", 468_000, "468000", "Duo E6550", None, None),
        ("sprenkels:7.2:this-work:haswell", 340_000, "340", "i7-4770K (Haswell)", None, 1),
        ("sprenkels:7.2:sandy2x:sandy-bridge", 159_000, "159", "Intel Sandy Bridge", None, None),
        ("taverne:2:mul-comb:gf233-gcc", 256, "256", "i5-660 (Westmere)", "GCC 4.6", 1),
        ("taverne:4:tau-tau-w5:k233-icc", 58_000, "58", "i5-660 (Westmere)", "ICC 12", 2),
        ("negre-robert:4:b409-split3:cycles", 303_000, "303", "(Sandy Bridge)", "GCC 4.6.3", 3),
        ("massolino:6:own-521:cycles", 8_331_987, "8331987", "IGLOO 2 FPGA", None, None),
    ],
)
def test_spot_values(id_, cycles, printed, processor, compiler, threads):
    figure = FIGURES[id_]
    assert (figure.value, figure.unit, figure.printed) == (cycles, "cycles", printed)
    assert (figure.compiler, figure.threads) == (compiler, threads)
    assert figure.processor.endswith(processor)


def test_cycles_are_whole_in_json_and_none_was_rounded():
    for figure in FIGURES.values():
        if figure.unit == "cycles":
            assert type(json.loads(figure.model_dump_json())["value"]) is int
            assert figure.value == int(figure.printed) * figure.multiple


def test_conditions_are_only_those_stated():
    assert FIGURES["longa-gebotys:7:double:atom-merged"].conditions == Conditions(
        frequency_mhz=1660
    )
    assert FIGURES["taverne:3:halve:b233-gcc"].conditions == Conditions(
        turbo="off", frequency_mhz=3326, clock="tsc"
    )
    assert FIGURES["negre-robert:4:split2:cycles"].conditions == Conditions(
        turbo="off", smt="off", frequency_mhz=3400
    )
    assert FIGURES["sprenkels:7.2:this-work:haswell"].statistic == "median"
    assert FIGURES["longa-gebotys:8:ted256189:atom"].statistic == "mean"


def test_others_code_is_told_apart_from_quoted_numbers():
    others = [figure for figure in FIGURES.values() if not figure.own]
    assert {figure.row for figure in others if figure.measured_by_authors} == {
        "gls1271-ref4 [42]",
        "gls1271-ref3 [42]",
        "C25519, Montgomery ladder, Langley",
    }
    assert {figure.benchmark for figure in others} == {None, "curve25519.scalarmult.libsodium"}
    for figure in others:
        assert figure.cited_work
        assert figure.processor
        if not figure.measured_by_authors:
            assert (figure.compiler, figure.statistic, figure.conditions.turbo) == (None,) * 3


def test_own_figures_name_a_benchmark_on_a_known_curve_or_field():
    known = set(json.loads((KERNELS / "curves.json").read_text())["curves"])
    known |= {"fp256189", "gf233", "gf251", "gf409"}
    own = [figure for figure in FIGURES.values() if figure.own]
    assert [figure.id for figure in own if not figure.benchmark] == ["sprenkels:7.3:other:cycles"]
    for figure in own:
        if figure.benchmark:
            curve = figure.benchmark.partition(".")[0]
            assert curve in known
            assert figure.curve == (None if figure.paper == "massolino" else curve)


def test_catalogue_agrees_with_the_figures_beside_it():
    for entry in load_catalogue().entries.values():
        figures = figures_for(entry.benchmark)
        assert figures or not entry.benchmark.published_as
        assert {figure.threads for figure in figures} <= {entry.benchmark.threads, None}


@pytest.mark.parametrize(
    ("row", "percentages"),
    [
        ("2:add", [31, 20, 35]),
        ("2:times2", [33, 21, 41]),
        ("2:times3", [38, 35, 35]),
        ("2:halve", [7, 20, 39]),
        ("3:sub", [8, 43, 30]),
        ("3:add-ir", [11, 46, 38]),
        ("3:add", [-4.4, 36, 13]),
        ("3:times2-ir", [21, 50, 47]),
        ("3:times2", [5, 37, 15]),
        ("3:halve-ir", [14, 44, 39]),
        ("3:halve", [13, 36, 33]),
        ("6:sub", [9]),
        ("6:add-ir", [17]),
        ("6:times2-ir", [17]),
        ("6:times3-ir", [18]),
        ("6:halve-ir", [33]),
        ("6:sqr", [11]),
        ("6:mul", [14]),
    ],
)
def test_longa_gebotys_field_operations_give_the_printed_savings(row, percentages):
    cells = [figure.value for figure in under(f"longa-gebotys:{row}")]
    assert list(map(saving, cells[::2], cells[1::2])) == pytest.approx(percentages, abs=0.51)


@pytest.mark.parametrize(
    ("faster", "slower", "percentages"),
    [
        ("4:double:{}-cr", "4:double:{}-cr-cb", [1, 8, 9]),
        ("4:double:{}-ir", "4:double:{}-cr-cb", [3, 11, 12]),
        ("4:double-add:{}-cr", "4:double-add:{}-cr-cb", [1, 7, 9]),
        ("4:double-add:{}-ir", "4:double-add:{}-cr-cb", [2, 8, 9]),
        ("7:double:{}-merged", "7:double:{}-unscheduled", [2, 12, 8]),
        ("8:ted1271gls:{}", "8:miracl-ref4:{}", [20, 22, 28]),
        ("8:jac1271gls:{}", "8:miracl-ref3:{}", [23, 24, 30]),
        ("8:ted1271gls:{}", "8:ted256189:{}", [40, 19, 9]),
        ("8:jac1271gls:{}", "8:jac256189:{}", [45, 25, 13]),
    ],
)
def test_longa_gebotys_point_operations_give_the_stated_savings(faster, slower, percentages):
    savings = [
        saving(*(value(f"longa-gebotys:{id_.format(processor)}") for id_ in (faster, slower)))
        for processor in ("atom", "core2", "opteron")
    ]
    assert savings == pytest.approx(percentages, abs=0.51)


def test_longa_gebotys_tables_agree_wherever_they_share_a_benchmark():
    readings = Counter(
        (figure.benchmark, figure.processor, figure.value)
        for table in "2356"
        for figure in under(f"longa-gebotys:{table}")
    )
    assert sum(count > 1 for count in readings.values()) == 22
    assert len({reading[:2] for reading in readings}) == len(readings)


def test_sprenkels_parts_add_up_to_the_whole():
    parts = [figure.value for figure in under("sprenkels:7.3")]
    assert sum(parts) == 382_838
    assert round(sum(parts), -3) == value("sprenkels:7.2:this-work:ivy-bridge")
    assert [round(100 * part / sum(parts), 1) for part in parts] == [72, 16.2, 5.1, 3.7, 2.6, 0.4]


@pytest.mark.parametrize(
    ("table", "column", "ratios"),
    [
        ("2", "gf233", [1, 2.87, 0.47, 0.27, 1.17, 1.44, 22.77, 87.88, 39.52, 32.8, 11.79, 8.15]),
        ("2", "gf251", [1, 2.7, 0.91, 0.37, 1.33, 1.31, 24.39]),
        ("2", "gf409", [1, 2.19, 0.16, 0.14, 0.92, 1.36, 26.87, 76.53, 41.3, 34.85, 8.87, 6.29]),
        ("3", "b233", [5.55, 9.15, 9.63, 15.32, 3.26]),
        ("3", "b409", [4.76, 8.62, 8.85, 14.14, 2.52]),
    ],
)
def test_taverne_figures_give_the_printed_ratios_to_a_multiplication(table, column, ratios):
    product = value(f"taverne:2:mul:gf{column[-3:]}-icc")
    cells = [f.value for f in under(f"taverne:{table}") if f.id.endswith(f"{column}-icc")]
    assert [cell / product for cell in cells] == pytest.approx(ratios, abs=0.0051)


@pytest.mark.parametrize(
    ("faster", "slower", "percentage"),
    [
        ("taverne:4:double-halve-w3:b233-gcc", "taverne:4:halve-w3:b233-gcc", 37.7),
        ("taverne:4:tau-tau-w5:k233-icc", "taverne:4:tnaf-l2r-w5:k233-icc", 35.5),
        ("taverne:4:tau-tau-w5:k409-icc", "taverne:4:tnaf-r2l-w5:k409-gcc", 40.5),
        ("negre-robert:4:split2:cycles", "negre-robert:4:double-w2:cycles", 15.8),
        ("negre-robert:4:split2-montgomery:cycles", "negre-robert:4:double-w2:cycles", 18.6),
    ],
)
def test_gains_from_a_second_thread(faster, slower, percentage):
    assert (FIGURES[faster].threads, FIGURES[slower].threads) == (2, 1)
    assert saving(value(faster), value(slower)) == pytest.approx(percentage, abs=0.1)


@pytest.mark.parametrize("bits", [192, 224, 256, 320, 384, 512, 521])
def test_massolino_totals_leave_out_the_inversion_and_say_so(bits):
    total = FIGURES[f"massolino:6:own-{bits}:cycles"]
    assert 800 < total.value - 2 * bits * value(f"massolino:4:{bits}:add") < 2300
    assert 0.07 < value(f"massolino:4:{bits}:postprocess") / total.value < 0.08
    assert any("leaves out the post-processing" in doubt for doubt in total.doubts)


def test_massolino_times_are_cycles_over_frequency_but_for_the_lost_digit():
    misfits = [
        time.id
        for time in under("massolino")
        if time.unit == "ms"
        and value(time.id.replace(":ms", ":cycles")) / time.conditions.frequency_mhz / 1000
        != pytest.approx(time.value, rel=0.015)
    ]
    assert misfits == ["massolino:6:alrimeih-384:ms"]


def test_massolino_area_and_time_keep_their_units():
    assert [(f.value, f.unit, f.printed) for f in under("massolino:5:alrimeih")] == [
        (11_200, "slices", "11.2"),
        (32_900, "luts", "32.9"),
        (89_600, "flip-flops", "89.6"),
        (289, "multipliers", "289"),
        (0, "brams-64x18", "0"),
        (256, "brams-1kx18", "256"),
        (39_922, "cycles", "39922"),
        (0.4, "ms", "0.40"),
    ]
    assert FIGURES["massolino:5:guillermin:slices"].unit == "alms"
    assert {figure.platform for figure in under("massolino")} == {"fpga"}


@pytest.mark.parametrize(
    ("words", "count", "example"),
    [
        ("different builds", 15, "longa-gebotys:7:double:core2-merged"),
        ("Celeron", 1, "longa-gebotys:8:curve25519:opteron"),
        ("Listing 7", 9, "sprenkels:7.2:this-work:sandy-bridge"),
        ("373,560", 3, "sprenkels:7.3:doublings:cycles"),
        ("lower bound", 3, "sprenkels:7.3:additions:cycles"),
        ("37.7%", 6, "taverne:4:double-halve-w3:b233-gcc"),
        ("40.5%", 3, "taverne:4:tau-tau-w5:k409-icc"),
        ("17.5 µs", 1, "taverne:4:tau-tau-w5:k233-icc"),
        ("reverse order", 3, "negre-robert:4:double-w4:cycles"),
        ("14% and 17%", 3, "negre-robert:4:split2:cycles"),
        ("split ratio", 2, "negre-robert:4:b233-split3:cycles"),
        ("journal version", 2, "negre-robert:4:b409-taverne:cycles"),
        ("names no curve", 37, "massolino:4:256:add"),
        ("512 and 521", 6, "massolino:4:521:postprocess"),
        ("2967 LUTs", 16, "massolino:6:own-256:luts"),
        ("digit is missing", 1, "massolino:6:alrimeih-384:cycles"),
    ],
)
def test_doubts_reach_only_the_figures_they_concern(words, count, example):
    doubted = [id_ for id_, figure in FIGURES.items() if words in " ".join(figure.doubts)]
    assert example in doubted
    assert len(doubted) == count


def test_figures_for_follows_the_id_and_published_as():
    paper = figures_for(benchmark("ted256189.scalarmult.wnaf5"))
    assert [figure.value for figure in paper] == [982_000, 281_000, 289_000, 232_000]
    twin = benchmark("ted256189.scalarmult.twin", published_as="ted256189.scalarmult.wnaf5")
    assert figures_for(twin) == paper
    assert figures_for(benchmark("ted256189.scalarmult.twin")) == []


def test_figures_for_mixes_neither_platforms_nor_units():
    core = benchmark("p384.scalarmult.rtl", platform="fpga")
    assert [figure.value for figure in figures_for(core)] == [3_744_883]
    assert [figure.value for figure in figures_for(core, "luts")] == [2828]
    assert figures_for(benchmark("p384.scalarmult.soft", published_as=core.id)) == []


def test_importing_needs_no_server_package():
    script = "import sys, curvebench.papers; sys.exit('fastapi' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


EXAMPLE = """
title = "Fast curves"
authors = ["A. Author"]
short_name = "Author"
year = 2020

[defaults]
platform = "x86-64"
compiler = "GCC 9"
doubts = ["paper"]

[marks]
elsewhere = { processor = "Skylake", doubts = ["cell"] }

[tables.1]
caption = "Timings"
multiple = 1000
columns.zen = { label = "Zen", processor = "Zen 2", curve = "p256" }

[tables.1.rows]
ours = { cells = [64.1], label = "Ours", benchmark = "$curve.scalarmult.fast" }
theirs = { cells = ["70 elsewhere"], label = "Theirs", provenance = "quoted", cited_work = "B" }
"""


def load(folder, old="", new=""):
    assert old in EXAMPLE
    (folder / "author.toml").write_text(EXAMPLE.replace(old, new), encoding="utf-8")
    return published_figures(folder)


def test_one_file_adds_a_paper(tmp_path):
    ours, theirs = load(tmp_path)
    assert load_papers(tmp_path)["author"].title == "Fast curves"
    assert (ours.id, ours.benchmark) == ("author:1:ours:zen", "p256.scalarmult.fast")
    assert (ours.value, ours.printed, ours.multiple) == (64_100, "64.1", 1000)
    assert (ours.processor, ours.compiler, ours.doubts) == ("Zen 2", "GCC 9", ["paper"])
    assert (theirs.processor, theirs.compiler) == ("Skylake", None)
    assert theirs.doubts == ["paper", "cell"]


def test_a_quoted_figure_never_takes_the_processor_of_its_column(tmp_path):
    assert load(tmp_path, '"70 elsewhere"', "70")[1].processor is None


def test_a_fraction_of_a_cycle_is_rounded_and_says_so(tmp_path):
    ours, _ = load(tmp_path, "[64.1]", "[32.5], multiple = 1")
    assert (ours.value, ours.printed) == (33, "32.5")
    assert ours.doubts[-1] == "Rounded to whole cycles from the paper's 32.5."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("year = 2020", "year = ", "line 5"),
        ("year = 2020", "", "year: Field required"),
        ("compiler =", "compilre =", "defaults.compilre"),
        ("multiple = 1000", 'unit = "cyc/s"', "tables.1.unit"),
        ("multiple = 1000", "multiple = 0", "tables.1.multiple"),
        ("multiple = 1000", 'unit = "luts"', "64.1 is not a whole number of luts"),
        ('platform = "x86-64"', "", "no platform is set"),
        ("[64.1]", "[64, 65]", "table 1, row ours: 2 cells for 1 columns"),
        ("[64.1]", "[0]", "row ours, column zen: 0 cycles is no measurement"),
        ("[64.1]", "[-3]", "'-3' is not a number"),
        ("[64.1]", "[nan]", "'NaN' is not a number"),
        ("[64.1]", "[true]", "'True' is not a number"),
        ("70 elsewhere", "70 elsewere", "No mark matches 'elsewere'. Nearest: elsewhere."),
        ("$curve", "$field", "No part matches 'field'"),
        ("$curve.scalarmult.fast", "fast", "line 21: 'fast' is not a benchmark's id"),
        (', cited_work = "B"', "", "row theirs, column zen: cited_work goes with"),
        ('provenance = "quoted", ', "", "row theirs, column zen: cited_work goes with"),
        ('"Theirs"', '"Ours"', "two cells called .*Ours"),
        ("theirs =", "[[tables.1.sections]]\nrows.ours =", "two cells called author:1:ours:zen"),
        ("theirs =", '"a:b" =', "tables.1.rows.a:b"),
        ("[tables.1]", '[tables.2]\ncaption = "Empty"\n[tables.1]', "table 2 has no figures"),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(CurvebenchError, match=f"(?s)author.toml: .*{message}"):
        load(tmp_path, old, new)

"""The claims in the papers' data files."""

from fnmatch import fnmatchcase

import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers import load_papers, published_claims, published_figures
from curvebench.errors import CurvebenchError

CLAIMS = {claim.id: claim for claim in published_claims()}
TESTED = [claim for claim in CLAIMS.values() if not claim.untested]

PAPER = """
title = "Fast curves"
authors = ["A. Author"]
short_name = "Author"
year = 2020
defaults = { platform = "x86-64", processor = "Core i7" }
microarchitectures = { "Core i7" = "Skylake" }

[tables.1]
caption = "Cycles"
columns.i7.label = "i7"
rows.new = { cells = [75], label = "New" }
rows.old = { cells = [100], label = "Old" }
rows.time = { cells = [3], label = "Time", unit = "ms" }

[claims.faster]
statement = "The new method is faster."
where = "Table 1"
expect = "below"
on = ["i7"]

[[claims.faster.ratios]]
label = "new / old"
of = "p256.scalarmult.new"
to = "p256.scalarmult.old"
figures = ["1:new:$on", "1:old:$on"]
"""


def test_every_paper_has_claims():
    assert {claim.paper for claim in CLAIMS.values()} == set(load_papers())


@pytest.mark.parametrize("claim", TESTED, ids=lambda claim: claim.id)
def test_a_claim_divides_benchmarks_of_the_catalogue_that_match_its_figures(claim):
    entries, figures = load_catalogue().entries, {each.id: each for each in published_figures()}
    for ratio in claim.ratios:
        assert set(ratio.benchmarks) <= {*entries, *claim.code}
        ours = ([id_ for id_ in arm if id_ not in claim.code] for arm in (ratio.of, ratio.to))
        arms = [[entries[id_].benchmark for id_ in arm] for arm in ours]
        for value in filter(lambda value: value.figures, ratio.values):
            for arm, figure in zip(arms, value.figures, strict=True):
                names = {name for each in arm for name in (each.id, each.published_as)}
                assert figures[figure].benchmark in names if arm else not figures[figure].own
        # No paper's processor has these. Only the claims about vector lanes may need AVX2.
        needs = {need for arm in arms for each in arm for need in each.needs}
        allowed = {"avx2", "bmi2"} if claim.id == "sprenkels:avx2" else set()
        allowed |= {"avx2"} if claim.paper == "massolino" else set()
        assert "avx" not in needs or claim.paper not in ("taverne", "longa-gebotys")
        assert not needs & {"bmi2", "adx", "avx2", "fma", "vpclmulqdq"} - allowed


def test_a_claim_is_untested_only_while_it_lacks_an_arm():
    entries = load_catalogue().entries
    for claim in filter(lambda claim: claim.untested, CLAIMS.values()):
        assert any(not (ratio.of and ratio.to) for ratio in claim.ratios), claim.id
        assert all(set(ratio.benchmarks) <= set(entries) for ratio in claim.ratios), claim.id


@pytest.mark.parametrize("paper", load_papers())
def test_a_papers_suite_holds_every_arm_of_its_claims(paper):
    arms = {id_ for c in TESTED if c.paper == paper for r in c.ratios for id_ in r.benchmarks}
    arms -= load_papers()[paper].code.keys()
    suite = load_catalogue().suites[paper]
    assert {id_ for id_ in arms if not any(fnmatchcase(id_, each) for each in suite)} == set()


def test_the_claims_of_the_first_release_keep_their_ids():
    released = {
        "longa-gebotys": "incomplete-reduction branch-free cmov point-operations independent"
        " merged edwards gls beats-miracl beats-hisil",
        "massolino": "steps vectors",
        "negre-robert": "two-threads montgomery-doublings three-threads-b409 three-threads-b233",
        "sprenkels": "against-sandy2x cost-of-completeness doublings floats karatsuba window-5"
        " avx2",
        "taverne": "carry-less inversion half-trace kim-kim halving double-halve koblitz"
        " right-to-left tau-tau tau-inverse",
    }
    assert {f"{paper}:{key}" for paper in released for key in released[paper].split()} < set(CLAIMS)


def test_longa_gebotys_claims_use_the_papers_loop_and_complete_reduction():
    entries = load_catalogue().entries
    ratios = [(claim, ratio) for claim in TESTED for ratio in claim.ratios]
    for id_ in {
        id_ for claim, ratio in ratios for id_ in ratio.benchmarks if id_ not in claim.code
    }:
        defines = entries[id_].recipe.defines
        assert ("FE_TRIAL" in defines) == ("FE_COMPLETE" in defines), id_
        assert ("ROTATING" in defines) == id_.startswith(("fp256189.", "fp1271x2.")), id_


def span(claim, ratios=slice(None)):
    values = [value for ratio in CLAIMS[claim].ratios[ratios] for value in ratio.values]
    return min(value.low for value in values), max(value.high for value in values)


@pytest.mark.parametrize(
    ("claim", "ratios"),
    [
        ("taverne:tau-tau", slice(1)),
        ("taverne:tau-tau", slice(1, 2)),
        ("taverne:double-halve", slice(None)),
        ("negre-robert:two-threads", slice(None)),
        ("negre-robert:montgomery-doublings", slice(None)),
        ("sprenkels:window-5", slice(None)),
    ],
)
def test_a_statement_gives_the_saving_that_is_tested(claim, ratios):
    most, least = (round(100 * (1 - ratio)) for ratio in span(claim, ratios))
    assert f"{least} to {most}%" in CLAIMS[claim].statement


def test_the_cost_of_an_inversion_is_a_size_with_the_tables_range():
    low, high = map(round, span("taverne:inversion"))
    assert f"{low} to {high} multiplications" in CLAIMS["taverne:inversion"].statement
    assert CLAIMS["taverne:inversion"].expect == "size"


def test_a_count_of_operations_is_no_claim_to_be_faster():
    assert CLAIMS["sprenkels:window-5"].expect == "equal"


@pytest.mark.parametrize(
    ("claim", "low", "high"),
    [
        ("sprenkels:floats", 32.75 / 54.5, 32.75 / 54.5),
        ("sprenkels:carry", 15 / 6, 15 / 6),
        ("sprenkels:floats-with-carry", 47.75 / 60.5, 47.75 / 60.5),
        ("sprenkels:karatsuba", 131 / 155, 131 / 153),
        ("negre-robert:beats-ladder", 180 / 229, 186 / 229),
        ("taverne:curve2251-record", 282_000 / 314_323, 282_000 / 314_323),
    ],
)
def test_a_stated_ratio_is_the_quotient_of_the_papers_numbers(claim, low, high):
    assert span(claim) == pytest.approx((low, high), rel=0.001)


@pytest.mark.parametrize(
    "key", ["doublings", "additions", "precomputation", "inversion", "lookups"]
)
def test_sprenkels_shares_are_those_of_the_table(key):
    parts = {f.benchmark: f.value for f in published_figures() if f.id.startswith("sprenkels:7.3")}
    [ratio] = CLAIMS[f"sprenkels:{key}"].ratios
    share = parts[ratio.of[0]] / sum(parts.values())
    assert ratio.values[0].low == pytest.approx(share, rel=0.002)


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("longa-gebotys:independent", "in-order Atom"),
        ("longa-gebotys:independent-linear", "in-order Atom"),
        ("longa-gebotys:gls", "MIRACL"),
        ("sprenkels:floats", "lower bounds"),
        ("sprenkels:karatsuba", "the compiler's"),
        ("sprenkels:window-5", "322, 321 and 325"),
        ("negre-robert:montgomery-doublings", "-spawn"),
        ("massolino:steps", "Nothing is timed"),
        ("massolino:vectors", "unreduced"),
    ],
)
def test_a_claim_carries_its_caveat(claim, words):
    assert words in " ".join(CLAIMS[claim].notes)


@pytest.mark.parametrize(
    ("claim", "index", "savings"),
    [
        ("longa-gebotys:incomplete-reduction", 0, [31, 20, 35]),
        ("longa-gebotys:branch-free", 1, [11, 46, 38]),
        ("longa-gebotys:point-operations", 0, [3, 11, 12]),
        ("longa-gebotys:point-branch-free", 0, [1, 8, 9]),
        ("longa-gebotys:independent", 1, [14]),
        ("longa-gebotys:independent-linear", 4, [33]),
        ("longa-gebotys:operand-order", 0, [2]),
        ("longa-gebotys:gls", 0, [40, 19, 20, 9]),
        ("longa-gebotys:merged", 0, [2, 12, 8]),
        ("longa-gebotys:beats-miracl", 0, [20, 22, 22, 28]),
        ("longa-gebotys:beats-miracl-jacobian", 0, [23, 24, 23, 30]),
        ("longa-gebotys:beats-hisil", 1, [28]),
        ("taverne:double-halve", 3, [37, 37]),
        ("taverne:tau-tau", 1, [39, 42]),
        ("negre-robert:three-threads-b409", 0, [10]),
    ],
)
def test_ratios_from_the_tables_give_the_papers_percentages(claim, index, savings):
    values = CLAIMS[claim].ratios[index].values
    assert [round(100 * (1 - value.low)) for value in values] == savings


def test_a_new_paper_brings_its_claims_in_its_one_file(tmp_path):
    (tmp_path / "author.toml").write_text(PAPER)
    [claim] = published_claims(tmp_path)
    [value] = claim.ratios[0].values
    assert (claim.id, claim.microarchitectures) == ("author:faster", {"Core i7": "Skylake"})
    assert (value.low, value.figures) == (0.75, ["author:1:new:i7", "author:1:old:i7"])


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ('"1:old:$on"', '"1:older:$on"', "No figure matches '1:older:i7'"),
        ('"1:old:$on"', '"1:time:$on"', "differ in unit"),
        ('"1:old:$on"', '"1:old:$cpu"', "No part matches 'cpu'"),
        ('to = "p256.scalarmult.old"', "to = []", "`untested` must say why"),
        ("figures = [", 'steps = { kind = "addition", of = 1, to = 2 }\nfigures = [', "no other"),
        ("scalarmult.old", "scalarmult.new", "one benchmark twice"),
        ('{ "Core i7" =', '{ "Core i5" =', "`microarchitectures` matches 'Core i7'"),
    ],
)
def test_a_faulty_claim_is_named(tmp_path, good, bad, message):
    (tmp_path / "author.toml").write_text(PAPER.replace(good, bad))
    with pytest.raises(CurvebenchError, match=r"author\.toml: line 2[26]: ") as raised:
        published_claims(tmp_path)
    assert message in str(raised.value)

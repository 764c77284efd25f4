"""The claims in the papers' data files."""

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
        assert set(ratio.benchmarks) <= set(entries)
        arms = [[entries[id_].benchmark for id_ in arm] for arm in (ratio.of, ratio.to)]
        for value in filter(lambda value: value.figures, ratio.values):
            for arm, figure in zip(arms, value.figures, strict=True):
                names = {name for each in arm for name in (each.id, each.published_as)}
                assert figures[figure].benchmark in names
        # No paper's processor has these. Only the claims about vector lanes may need AVX2.
        needs = {need for arm in arms for each in arm for need in each.needs}
        allowed = {"avx2", "bmi2"} if claim.id == "sprenkels:avx2" else set()
        allowed |= {"avx2"} if claim.paper == "massolino" else set()
        assert "avx" not in needs or claim.paper not in ("taverne", "longa-gebotys")
        assert not needs & {"bmi2", "adx", "avx2", "fma", "vpclmulqdq"} - allowed


def test_a_claim_is_untested_only_while_it_lacks_an_arm():
    entries = load_catalogue().entries
    for claim in filter(lambda claim: claim.untested, CLAIMS.values()):
        assert any(not r.to or set(r.benchmarks) - set(entries) for r in claim.ratios), claim.id


@pytest.mark.parametrize(
    ("claim", "index", "savings"),
    [
        ("longa-gebotys:incomplete-reduction", 0, [31, 20, 35]),
        ("longa-gebotys:branch-free", 1, [11, 46, 38]),
        ("longa-gebotys:point-operations", 0, [3, 11, 12]),
        ("longa-gebotys:independent", 4, [33]),
        ("longa-gebotys:merged", 0, [2, 12, 8]),
        ("longa-gebotys:beats-miracl", 0, [20, 22, 22, 28]),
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
    with pytest.raises(CurvebenchError, match=r"author\.toml: claim faster") as raised:
        published_claims(tmp_path)
    assert message in str(raised.value)

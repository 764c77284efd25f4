"""Reading a user's own paper."""

import re
import shutil

import pytest

from curvebench.analysis.claims.verdicts import judge_all
from curvebench.analysis.observations import observe
from curvebench.core.curves import load_curves
from curvebench.core.papers import including, load_papers, published_claims, published_figures
from curvebench.core.papers.library import DATA
from curvebench.core.reference_runs import load_reference_runs
from curvebench.errors import CurvebenchError
from tests.support.own_paper import MINE, OPENSSL, SMALLEST, WHOLE, write_paper


def refusal(*files):
    with pytest.raises(CurvebenchError) as raised, including(files):
        pass
    return str(raised.value)


def test_a_paper_is_seen_only_while_it_is_included(tmp_path):
    ours = list(load_papers())
    with including([write_paper(tmp_path, WHOLE)] * 2) as [paper]:
        assert (paper.id, paper.cite_key, paper.file) == ("my-paper", "my-paper", "My Paper.TOML")
        assert (paper.short_name, paper.doi) == ("Anonymous", "10.1000/182")
        assert list(load_papers()) == ["my-paper", *ours]
        assert (published_figures()[0].benchmark, published_figures()[0].value) == (MINE, 81_500)
        toy = load_curves()[-1]
        assert (toy.familiar_name, toy.security_level, toy.field.bits) == ("Toy-255", 128, 255)
        with including([]):
            assert list(load_papers()) == ours
        assert "my-paper" in load_papers()
    assert list(load_papers()) == ours
    assert "toy255" not in [curve.id for curve in load_curves()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(tmp_path, encoding):
    with including([file := write_paper(tmp_path, WHOLE)]):
        clean = load_papers(), published_figures(), published_claims()
    file.write_text(WHOLE, encoding=encoding, newline="\r\n")
    with including([file]):
        assert (load_papers(), published_figures(), published_claims()) == clean


def test_copies_of_the_built_in_papers_get_the_same_verdicts(tmp_path):
    results = observe(load_reference_runs()[:1])
    copies = [shutil.copy(file, tmp_path / f"Copy {file.name}") for file in sorted(DATA.iterdir())]

    def judged(claims):
        verdicts = judge_all(claims, results)
        whole = (each.model_dump_json(exclude={"scope"}) for each in verdicts)
        return [each.replace("copy-", "") for each in whole]

    ours = judged(published_claims())
    with including(copies):
        assert judged([claim for claim in published_claims() if not claim.built_in]) == ours
    assert any('"verdict":"holds"' in each for each in ours)


@pytest.mark.parametrize(
    ("good", "bad", "line", "words"),
    [
        ("year = 2027", "year = ", 3, "Invalid value"),
        ("year = 2027", 'year = "2027"', 3, "year: Input should be a valid integer"),
        ("authors =", "author =", 2, "author: No such key. Nearest: authors"),
        ("https://example.org/ladder?v=2", "javascript:alert(1)", 5, "starts with https://"),
        ("ladder?v=2", "}\\\\input{x", 5, "starts with https://"),
        ('= "Zen 3"\n', '= "zen3"\n', 7, "write zen3 as Zen 3"),
        ("toy255]", "x25519]", 9, "curvebench has this curve, as curve25519"),
        ("bits = 255", "bit = 255", 12, "Nearest: bits"),
        ("multiple =", "mutliple =", 17, "Nearest: multiple"),
        ("[101]", "[]", 22, "0 cells for 1 columns"),
        ("[101]", "[0]", 22, "0 cycles is no measurement"),
        ("[101]", '[0.0], unit = "ms"', 22, "0.0 ms is no measurement"),
        ("[101]", '["101,000"]', 22, "'101,000' is not a number"),
        ("[101]", '["101 dagger"]', 22, "No mark matches 'dagger'"),
        ("[101]", '[0], unit = "luts"', 36, "differ in unit"),
        ('openssl" }\ntoy', 'opensl" }\ntoy', 22, f"Nearest: {OPENSSL}"),
        ("[claims.faster]", "[claims.Faster]", 25, "lower-case"),
        ('statement = "Ours is faster than OpenSSL."', "", 25, "statement: Field required"),
        ('"1:mine:zen", "1:openssl:zen"', '"1:openssl:zen", "1:mine:zen"', 27, "own is 1.24"),
        ("ours / OpenSSL", "$k$P", 30, "write `$$`"),
        ("ours / OpenSSL", "costs 5$", 30, "stray `$`"),
        (f'  "{MINE}"', '  "ext-mine"', 33, "CURVE.OPERATION.VARIANT"),
        (f'  "{MINE}"', '  "curve25519.scalarmult.mine"', 33, f"your own would be {MINE}"),
        (f'to = "{OPENSSL}"\n', "to = 3\n", 35, "to: Input should be a valid string."),
        ('"1:mine:zen"', '"1:mine:intel"', 36, "Nearest: 1:mine:zen"),
        ("figures = [", 'stated = [{ ratio = 0.8, processor = "M1" }]\n#', 36, "matches 'M1'"),
        ("figures = [", 'steps = { kind = "addition", of = 1, to = 2 }\n#', 29, "no schedule"),
        ('"below"\nbound', '"equal"\nbound', 41, "`bound` goes with"),
        ("bound = 0.9", "bound = 0", 41, "greater than"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, good, bad, line, words):
    assert WHOLE.count(good) == 1
    message = refusal(file := write_paper(tmp_path, WHOLE.replace(good, bad)))
    assert re.match(rf"{re.escape(str(file))}: line {line}\b", message), message
    assert words in message


def test_papers_must_not_clash(tmp_path):
    first = write_paper(tmp_path, WHOLE)
    assert "that curvebench ships. Rename" in refusal(write_paper(tmp_path, name="Taverne.toml"))
    assert f"that of {first}" in refusal(first, write_paper(tmp_path, name="my_paper.toml"))
    assert "needs a Latin letter" in refusal(write_paper(tmp_path, name="论文.toml"))
    same_key = write_paper(tmp_path, f'cite_key = "Sprenkels"\n{SMALLEST}', "b.toml")
    assert "line 1: Sprenkels is also the key" in refusal(same_key)
    other = write_paper(tmp_path, WHOLE.replace("= 126", "= 100"), "c.toml")
    assert f"line 9: {first} describes toy255 otherwise" in refusal(first, other)

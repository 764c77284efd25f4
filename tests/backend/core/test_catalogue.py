import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers import load_papers
from curvebench.errors import CurvebenchError

ENTRY = '[benchmarks."a.scalarmult.b"]\norigin = "tuned"\nsource = "b.c"\n'


def catalogue_of(folder, *texts):
    (folder / "catalogue").mkdir()
    for number, text in enumerate(texts):
        (folder / "catalogue" / f"{number}.toml").write_text(text)
    return load_catalogue(folder)


def test_every_entry_is_complete():
    catalogue = load_catalogue()
    assert catalogue.suites["all"] == list(catalogue.entries)
    for entry in catalogue.entries.values():
        benchmark = entry.benchmark
        assert (catalogue.root / entry.recipe.source).is_file()
        assert benchmark.summary
        assert benchmark.timed
        assert (benchmark.paper in load_papers()) == (benchmark.origin == "paper")
        assert benchmark.published_as in (None, *catalogue.entries)


def test_files_add_to_one_suite_and_share_no_defaults(tmp_path):
    first = f'[suites]\nquick = ["a.*"]\n[defaults]\nthreads = 2\n{ENTRY}'
    second = '[suites]\nquick = ["c.*"]\n' + ENTRY.replace('"a.', '"c.')
    catalogue = catalogue_of(tmp_path, first, second)
    assert catalogue.suites["quick"] == ["a.scalarmult.b", "c.scalarmult.b"]
    assert [entry.benchmark.threads for entry in catalogue.entries.values()] == [2, 1]


@pytest.mark.parametrize(
    ("texts", "complaint"),
    [
        ([ENTRY, ENTRY], "a.scalarmult.b is in the catalogue twice"),
        ([ENTRY + "thread = 2"], "thread"),
        ([ENTRY + 'peer = "nobody"'], "No peer matches 'nobody'"),
        ([ENTRY.replace(".scalarmult.", ".")], "should match pattern"),
        ([ENTRY + "="], "0.toml.*line 4"),
    ],
)
def test_a_bad_entry_is_named(tmp_path, texts, complaint):
    with pytest.raises(CurvebenchError, match=complaint):
        catalogue_of(tmp_path, *texts)

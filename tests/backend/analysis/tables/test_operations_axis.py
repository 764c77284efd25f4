"""Operations as the columns or the rows of a table."""

import pytest

from curvebench.analysis.formats import FORMATS
from tests.support.comparisons import described, measured_cells, table_of
from tests.support.records import make_result, make_run

FIGURES = {
    "edwards25519.verify.openssl": 280_000,
    "edwards25519.sign.openssl": 100_000,
    "curve25519.shared-secret.openssl": 118_000,
    "curve25519.keygen.openssl": 101_000,
    "edwards25519.sign.libsodium": 51_000,
    "curve25519.keygen.libsodium": 105_000,
    "edwards25519.sign.crypto-mb": 9_000,
    "p256.sign.openssl": 71_000,
}
OWN_VECTORS = {"known_answers": {"method": "own-vectors", "outcome": "passed"}}


def run_with(*more):
    return make_run(*(make_result(id_, cycles) for id_, cycles in FIGURES.items()), *more)


def grid(table):
    return {row.label: [cell and cell.value for cell in row.cells] for row in table.rows}


def test_a_library_is_one_row_and_each_operation_one_column():
    table = table_of(run_with(), columns="operation", curve=["curve25519", "edwards25519"])
    assert [column.label for column in table.columns] == [
        "X25519 keygen",
        "X25519 shared-secret",
        "Ed25519 sign",
        "Ed25519 verify",
    ]
    assert list(grid(table).items()) == [
        ("libsodium", [105_000, None, 51_000, None]),
        ("openssl", [101_000, 118_000, 100_000, 280_000]),
        ("crypto-mb", [None, None, 9_000, None]),
    ]
    assert table.rows[-1].detail.startswith("batch of 8; ")


def test_an_operation_ranks_only_on_its_own_curve_and_with_its_own_kind():
    ranks = {id_: cell.rank for id_, cell in measured_cells(table_of(run_with())).items()}
    seconds = {"edwards25519.sign.openssl", "curve25519.keygen.libsodium"}
    assert ranks == {id_: 1 + (id_ in seconds) for id_ in FIGURES}


def test_what_ranks_apart_in_a_column_is_marked():
    careless = described("edwards25519.sign.ext-quick", 20_000)
    other = described(
        "edwards25519.sign.ext-own", 10_000, entry={"constant_time": True}, checks=OWN_VECTORS
    )
    table = table_of(run_with(careless, other), columns="operation")
    cells = measured_cells(table)
    assert {id_: cell.apart for id_, cell in cells.items() if cell.apart} == {
        careless["benchmark"]: "variable time",
        other["benchmark"]: "own encoding",
    }
    assert cells["edwards25519.sign.libsodium"].rank == cells[other["benchmark"]].rank == 1
    assert "Ranks apart: own encoding." in FORMATS["markdown"][1](table)
    assert "In its own encoding." in FORMATS["latex"][1](table)


def test_among_curves_a_cell_is_the_operations_leader():
    table = table_of(run_with(), rows="curve", columns="operation", batch=[1])
    assert [column.label for column in table.columns] == [
        "keygen",
        "shared-secret",
        "sign",
        "verify",
    ]
    assert grid(table) == {
        "curve25519": [101_000, 118_000, None, None],
        "edwards25519": [None, None, 51_000, 280_000],
        "p256": [None, None, 71_000, None],
    }


@pytest.mark.parametrize("other", ["implementation", "curve", "processor"])
def test_as_rows_they_hold_the_same_figures_in_every_format(other):
    across = table_of(run_with(), rows=other, columns="operation")
    down = table_of(run_with(), rows="operation", columns=other)
    assert measured_cells(across).keys() == measured_cells(down).keys()
    assert down.rows[0].label.endswith("keygen")
    for format_, figure in (("markdown", "118,000"), ("latex", "118,000"), ("csv", "118000")):
        assert figure in FORMATS[format_][1](across)

"""Reads one data file, and names the line of any mistake."""

import re
import unicodedata
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from curvebench.core.curves import Curve, CurveField, built_in_curves, level_of
from curvebench.core.microarchitectures import NAMES
from curvebench.core.papers.bindings import Bindings
from curvebench.core.papers.claims import ClaimReader
from curvebench.core.papers.datafile import KEY, DataFile
from curvebench.core.papers.figures import table_figures
from curvebench.core.papers.models import Figure, Paper, PaperClaim, Table
from curvebench.core.toml_files import Place, PlacedError, TomlFile, at
from curvebench.errors import CurvebenchError
from curvebench.record.ids import EXTERNAL_PREFIX, parts_of


class Contents(NamedTuple):
    source: TomlFile
    paper: Paper
    figures: list[Figure]
    claims: list[PaperClaim]
    curves: list[Curve]
    benchmarks: dict[str, Place]
    """Those that its figures and claims need measured, and where each is first named."""


def read_paper(path: Path, *, built_in: bool) -> Contents:
    # Decimals keep a printed 12.20 as it stands, and multiply by 1000 exactly.
    source = TomlFile(path, parse_float=Decimal)
    file = source.validate(DataFile)
    # Tests check our own papers against the catalogue, so that no command has to.
    bindings = Bindings(against_catalogue=not built_in)
    with source.blaming():
        id_ = _id_of(path)
        _check_code(file, bindings)
        _check_microarchitectures(file)
        figures = [each for key in file.tables for each in table_figures(id_, file, key, bindings)]
        reader = ClaimReader(id_, file, figures, bindings)
        claims = [reader.claim(key, built_in=built_in) for key in file.claims]
        curves = [_curve(key, file, id_) for key in file.curves]
    paper = Paper(
        id=id_,
        short_name=file.short_name or _short_name(file.authors),
        cite_key=file.cite_key or id_,
        file=None if built_in else path.name,
        tables=[Table(id=key, caption=table.caption) for key, table in file.tables.items()],
        code=file.code,
        **file.model_dump(include={"title", "authors", "year", "venue", "doi", "url"}),
    )
    return Contents(source, paper, figures, claims, curves, bindings.places)


def _id_of(path: Path) -> str:
    """`My Paper.TOML` is `my-paper`."""
    plain = unicodedata.normalize("NFKD", path.stem.casefold())
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    if id_ := "-".join(found[0] for found in re.finditer(KEY, plain)):
        return id_
    raise CurvebenchError("its name makes the paper's id, so it needs a Latin letter or a digit.")


def _short_name(authors: list[str]) -> str:
    first, *others = ((name.partition(",")[0].split() or [name])[-1] for name in authors)
    return f"{first} et al." if len(others) > 1 else "-".join([first, *others])


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


def _check_code(file: DataFile, bindings: Bindings) -> None:
    for id_, code in file.code.items():
        if not parts_of(bindings.bind(id_, {}, ("code", id_), needed=False)).is_external:
            raise PlacedError(
                ("code", id_), f"`code` is for kernels whose variant starts with {EXTERNAL_PREFIX}."
            )
        if code.beside:
            with at("code", id_, "beside"):
                bindings.require(code.beside)


def _check_microarchitectures(file: DataFile) -> None:
    """Any name will do, but one that nearly is ours would make a reproduction a transfer."""
    ours = {_letters(name): name for name in NAMES}
    for processor, name in file.microarchitectures.items():
        if (spelling := ours.get(_letters(name), name)) != name:
            raise PlacedError(("microarchitectures", processor), f"write {name} as {spelling}.")


def _curve(id_: str, file: DataFile, paper: str) -> Curve:
    written = file.curves[id_]
    for ours in built_in_curves():
        spellings = map(_letters, (ours.id, ours.familiar_name, *ours.aliases))
        if {_letters(id_), _letters(written.name)} & set(spellings):
            raise PlacedError(
                ("curves", id_), f"curvebench has this curve, as {ours.id}. Leave it out."
            )
    return Curve(
        id=id_,
        name=written.name,
        familiar_name=written.name,
        aliases=[],
        prominence=None,
        model="",
        equation="",
        field=CurveField(**written.field.model_dump()),
        security_bits=written.security_bits,
        security_level=level_of(written.security_bits),
        papers=[paper],
    )

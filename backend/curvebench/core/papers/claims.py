"""Turns the claims of a data file into ratios of benchmarks, with the paper's own values."""

from fnmatch import fnmatchcase

from curvebench.core import names
from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers.bindings import Bindings, fill
from curvebench.core.papers.datafile import DataFile, WrittenClaim, WrittenRatio
from curvebench.core.papers.models import ClaimedRatio, Figure, PaperClaim, PaperRatio
from curvebench.core.toml_files import Place, PlacedError, at
from curvebench.errors import CurvebenchError
from curvebench.record.ids import parts_of


class ClaimReader:
    def __init__(
        self, paper: str, file: DataFile, figures: list[Figure], bindings: Bindings
    ) -> None:
        self._paper, self._file, self._bindings = paper, file, bindings
        self._figures = {figure.id.removeprefix(f"{paper}:"): figure for figure in figures}

    def claim(self, key: str, *, built_in: bool) -> PaperClaim:
        written, place = self._file.claims[key], ("claims", key)
        ratios = [
            self._ratio(ratio, parts, written, (*place, "ratios", index))
            for index, ratio in enumerate(written.ratios)
            for parts in ratio.each
        ]
        _check_expectation(written, ratios, place)
        arms, code = [id_ for ratio in ratios for id_ in ratio.benchmarks], self._file.code
        return PaperClaim(
            id=f"{self._paper}:{key}",
            paper=self._paper,
            microarchitectures=self._microarchitectures(ratios),
            ratios=ratios,
            code={id_: code[id_] for id_ in arms if id_ in code},
            built_in=built_in,
            **written.model_dump(exclude={"on", "ratios"}),
        )

    def _ratio(
        self, ratio: WrittenRatio, parts: dict[str, str], claim: WrittenClaim, place: Place
    ) -> ClaimedRatio:
        is_timed = not (claim.untested or ratio.steps)
        of, to = (
            [
                self._bindings.bind(id_, parts, (*place, side, index), needed=is_timed)
                for index, id_ in enumerate([arm] if isinstance(arm, str) else arm)
            ]
            for side, arm in (("of", ratio.of), ("to", ratio.to))
        )
        values = self._values(ratio, parts, claim.on, place)
        with at(*place):
            if not (claim.untested or (of and to)):
                raise CurvebenchError("an arm has no benchmark, so `untested` must say why.")
            if len({*of, *to}) < len(of) + len(to):
                raise CurvebenchError("a ratio names one benchmark twice.")
            if steps := ratio.steps:
                if values or (len(of), len(to)) != (1, 1):
                    raise CurvebenchError(
                        "`steps` needs one benchmark in each arm, and no other values."
                    )
                share = steps.of / steps.to
                values = [_unprinted(None, share, share)]
            if claim.expect == "size" and not values:
                raise CurvebenchError("a claim of a size needs `figures` or `stated`.")
            if self._bindings.against_catalogue and not claim.untested:
                _check_arms([*of, *to], is_timed=is_timed)
        with at(*place, "label"):
            label = fill(ratio.label, parts) if ratio.label else _label(of, to)
        return ClaimedRatio(label=label, of=of, to=to, values=values, steps=steps)

    def _values(
        self, ratio: WrittenRatio, parts: dict[str, str], columns: list[str], place: Place
    ) -> list[PaperRatio]:
        values, known = [], self._file.microarchitectures
        for column in columns if ratio.figures else ():
            with at(*place, "figures"):
                patterns = (fill(each, parts | {"on": column}) for each in ratio.figures or ())
                values.append(value := _quotient(*map(self._least, patterns)))
                if known and value.processor:
                    names.require("entry of `microarchitectures`", value.processor, known)
        for index, stated in enumerate(ratio.stated):
            printed = {figure.processor for figure in self._figures.values() if figure.processor}
            if stated.processor and (processors := known or printed):
                with at(*place, "stated", index, "processor"):
                    kind = "entry of `microarchitectures`" if known else "processor of the tables"
                    names.require(kind, stated.processor, processors)
            ends = sorted((stated.ratio, stated.high or stated.ratio))
            values.append(_unprinted(stated.processor, *ends))
        return values

    def _least(self, pattern: str) -> Figure:
        matches = [figure for key, figure in self._figures.items() if fnmatchcase(key, pattern)]
        if not matches:
            raise names.UnknownNameError("figure", pattern, self._figures)
        return min(matches, key=lambda figure: figure.value)

    def _microarchitectures(self, ratios: list[ClaimedRatio]) -> dict[str, str]:
        """Of the processors that the claim's values name, or else of all the paper's."""
        known = self._file.microarchitectures
        named = {value.processor for ratio in ratios for value in ratio.values if value.processor}
        return {name: known[name] for name in known if name in named or not named}


def _unprinted(processor: str | None, low: float, high: float) -> PaperRatio:
    return PaperRatio(processor=processor, compiler=None, low=low, high=high, figures=[])


def _quotient(of: Figure, to: Figure) -> PaperRatio:
    if (of.unit, of.platform) != (to.unit, to.platform):
        raise CurvebenchError(f"{of.id} and {to.id} differ in unit or platform.")
    if not (of.value and to.value):
        raise CurvebenchError(f"{to.id if of.value else of.id} is 0, so there is no ratio.")
    value = of.value / to.value
    return PaperRatio(
        processor=of.processor, compiler=of.compiler, low=value, high=value, figures=[of.id, to.id]
    )


def _label(of: list[str], to: list[str]) -> str:
    """Such as `p256.sign: ext-mine / openssl`."""
    subjects = {id_.rpartition(".")[0] for id_ in (*of, *to)}
    shared = subjects.pop() if len(subjects) == 1 else ""
    sides = (" or ".join(id_.removeprefix(f"{shared}.") for id_ in side) for side in (of, to))
    return f"{shared}: " * bool(shared) + " / ".join(sides)


def _check_arms(arms: list[str], *, is_timed: bool) -> None:
    entries = load_catalogue().entries
    for id_ in arms:
        entry = entries.get(id_)
        if not is_timed and not (entry and "PROCESSORS" in entry.recipe.defines):
            raise CurvebenchError(f"{id_} has no schedule whose `steps` curvebench can count.")
        if is_timed and (
            parts_of(id_).is_imported or (entry and entry.benchmark.platform == "fpga")
        ):
            raise CurvebenchError(f"No processor times {id_}, so `untested` must say why.")


def _check_expectation(claim: WrittenClaim, ratios: list[ClaimedRatio], place: Place) -> None:
    values = [value for ratio in ratios for value in ratio.values]
    if claim.bound and (values or claim.expect not in ("below", "above")):
        raise PlacedError(
            (*place, "bound"),
            '`bound` goes with expect = "below" or "above", and with no `figures`, `stated` '
            "or `steps`.",
        )
    # The rule takes such a value for the paper's own exception, and would say that it holds.
    contrary = {"below": [v.low > 1 for v in values], "above": [v.high < 1 for v in values]}
    if values and all(contrary.get(claim.expect, [False])):
        raise PlacedError(
            (*place, "expect"),
            f"the claim expects a ratio {claim.expect} 1, but the paper's own is "
            f"{values[0].low:.3g}. A ratio is the cycles of `of` over those of `to`.",
        )

"""Turns the claims of a data file into ratios of benchmarks, with the paper's own values."""

from fnmatch import fnmatchcase
from string import Template

from curvebench.core import names
from curvebench.core.papers.datafile import DataFile, WrittenClaim, WrittenRatio
from curvebench.core.papers.models import ClaimedRatio, Figure, PaperClaim, PaperRatio
from curvebench.errors import CurvebenchError
from curvebench.record.ids import parts_of


def paper_claims(paper: str, file: DataFile, figures: list[Figure]) -> list[PaperClaim]:
    by_key = {figure.id.removeprefix(f"{paper}:"): figure for figure in figures}
    claims = []
    for key, written in file.claims.items():
        try:
            ratios = [
                _ratio(ratio, parts, written, by_key)
                for ratio in written.ratios
                for parts in ratio.each
            ]
            arms = [id_ for ratio in ratios for id_ in ratio.benchmarks]
            external = [id_ for id_ in arms if parts_of(id_).is_external]
            for id_ in external:
                names.require("entry of `code`", id_, file.code)
            claims.append(
                PaperClaim(
                    id=f"{paper}:{key}",
                    paper=paper,
                    microarchitectures=_microarchitectures(ratios, file),
                    ratios=ratios,
                    code={id_: file.code[id_] for id_ in external},
                    **written.model_dump(exclude={"on", "ratios"}),
                )
            )
        except (CurvebenchError, ValueError) as error:
            raise CurvebenchError(f"claim {key}: {error}") from error
    return claims


def _ratio(
    ratio: WrittenRatio, parts: dict[str, str], claim: WrittenClaim, figures: dict[str, Figure]
) -> ClaimedRatio:
    of, to = (
        [_fill(id_, parts) for id_ in ([arm] if isinstance(arm, str) else arm)]
        for arm in (ratio.of, ratio.to)
    )
    if not (claim.untested or (of and to)):
        raise CurvebenchError("an arm has no benchmark, so `untested` must say why")
    if len({*of, *to}) < len(of) + len(to):
        raise CurvebenchError("a ratio names one benchmark twice")
    values = []
    if ratio.figures:
        for column in claim.on:
            patterns = (_fill(pattern, parts | {"on": column}) for pattern in ratio.figures)
            values.append(_quotient(*(_least(pattern, figures) for pattern in patterns)))
    for stated in ratio.stated:
        low, high = sorted((stated.ratio, stated.high or stated.ratio))
        values.append(
            PaperRatio(processor=stated.processor, compiler=None, low=low, high=high, figures=[])
        )
    if steps := ratio.steps:
        if values or (len(of), len(to)) != (1, 1):
            raise CurvebenchError("`steps` needs one benchmark in each arm, and no other values")
        share = steps.of / steps.to
        values.append(PaperRatio(processor=None, compiler=None, low=share, high=share, figures=[]))
    if claim.expect == "size" and not values:
        raise CurvebenchError("a claim of a size needs `figures` or `stated`")
    return ClaimedRatio(label=_fill(ratio.label, parts), of=of, to=to, values=values, steps=steps)


def _fill(text: str, parts: dict[str, str]) -> str:
    template = Template(text)
    for name in template.get_identifiers():
        names.require("part", name, parts)
    return template.substitute(parts)


def _least(pattern: str, figures: dict[str, Figure]) -> Figure:
    matches = [figure for key, figure in figures.items() if fnmatchcase(key, pattern)]
    if not matches:
        raise names.UnknownNameError("figure", pattern, figures)
    return min(matches, key=lambda figure: figure.value)


def _quotient(of: Figure, to: Figure) -> PaperRatio:
    if (of.unit, of.platform) != (to.unit, to.platform):
        raise CurvebenchError(f"{of.id} and {to.id} differ in unit or platform")
    value = of.value / to.value
    return PaperRatio(
        processor=of.processor, compiler=of.compiler, low=value, high=value, figures=[of.id, to.id]
    )


def _microarchitectures(ratios: list[ClaimedRatio], file: DataFile) -> dict[str, str]:
    """Of the processors that the claim's values name, or else of all the paper's."""
    known = file.microarchitectures
    named = {value.processor for ratio in ratios for value in ratio.values if value.processor}
    for processor in named:
        names.require("entry of `microarchitectures`", processor, known)
    return {name: known[name] for name in known if name in named or not named}

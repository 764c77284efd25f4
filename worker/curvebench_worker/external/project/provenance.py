"""Which compilers, flags and dependencies went into the libraries that a project links."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from curvebench.record.build import Compilation
from curvebench_worker.external.project.steps import Step

_GO_PLATFORM = re.compile(r"vcs.*|GOOS|GOARCH|CGO_ENABLED|DefaultGODEBUG|-compiler|-buildmode")


@dataclass
class Provenance:
    compilations: list[Compilation] = field(default_factory=list)
    dependencies: dict[str, str] = field(default_factory=dict)
    unobserved: list[str] = field(default_factory=list)


def trace_back(
    libraries: Iterable[Path], steps: list[Step], version_of: Callable[[str], str]
) -> Provenance:
    """A build also compiles tests and tools, which say nothing of what was timed."""
    makers = _Makers(steps)
    found, pending, seen = Provenance(), list(libraries), set[Path]()
    used: dict[int, Step] = {}
    while pending:
        if (path := pending.pop()) not in seen:
            seen.add(path)
            if not (own := makers.of(path)):
                found.unobserved.append(path.name)
            used |= {id(step): step for step in own}
            pending += (each for step in own for each in step.inputs)
    files: Counter[tuple[str, tuple[str, ...]]] = Counter()
    versions: dict[str, set[str]] = defaultdict(set)
    for step in used.values():
        if step.sources:
            files[version_of(step.program), tuple(map(_text, step.flags))] += step.sources
        if step.package:
            versions[_text(step.package[0])].add(_text(step.package[1]) or "unknown")
    for (compiler, flags), count in sorted(files.items(), key=lambda each: (-each[1], each[0])):
        found.compilations.append(Compilation(compiler=compiler, flags=list(flags), files=count))
    found.dependencies = {name: ", ".join(sorted(versions[name])) for name in sorted(versions)}
    found.unobserved = sorted(set(map(_text, found.unobserved)))
    return found


def _text(word: str) -> str:
    return word.encode(errors="replace").decode()[:250]


class _Makers:
    def __init__(self, steps: list[Step]) -> None:
        self._by_path: dict[Path, list[Step]] = defaultdict(list)
        for step in steps:
            for output in step.outputs:
                # An archive is filled in several steps. Anything else is replaced.
                if step.sources:
                    self._by_path[output].clear()
                self._by_path[output].append(step)
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        for path in self._by_path:
            self._by_name[re.sub(r"-[0-9a-f]{16}(?=\.(a|so)$)", "", path.name)].append(path)

    def of(self, path: Path) -> list[Step]:
        """A file that was moved or copied is known by its name, if that leaves no doubt."""
        if path not in self._by_path and len(namesakes := self._by_name[path.name]) == 1:
            path = namesakes[0]
        return self._by_path.get(path, [])


def read_go_facts(listing: str) -> Provenance:
    """From `go version -m`. Go's own tools are static, and so cannot be observed."""
    lines = [line.split("\t") for line in listing.splitlines()]
    flags = [line[2] for line in lines if line[1:2] == ["build"]]
    settings = (flag.partition("=") for flag in flags)
    kept = [_text(f"{k}={v}") for k, _, v in settings if v and not _GO_PLATFORM.fullmatch(k)]
    compiler = lines[0][0].rpartition(": ")[2]
    return Provenance([Compilation(compiler=compiler, flags=kept, files=0)], dict(_modules(lines)))


def _modules(lines: list[list[str]]) -> Iterator[tuple[str, str]]:
    name = ""
    for _, kind, path, version, *_ in (line for line in lines if len(line) > 3):
        if kind == "dep":
            yield (name := _text(path)), _text(version)
        elif kind == "=>" and name:
            yield name, _text(f"{path} {version}".strip())

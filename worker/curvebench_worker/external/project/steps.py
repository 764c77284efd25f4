"""The steps of a build, from the notes of kernels/project/observer.c: what each made from what."""

import os
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path

_TOOL = re.compile(
    r"(?:.*[-.])?(gcc|g\+\+|cc|c\+\+|clang|clang\+\+|icx|icpx|[ny]asm|as|rustc|ar|ld|lld)"
    r"(?:-[\d.]+|\.bfd|\.gold)?"
)
_PLAIN = ("nasm", "yasm", "as", "ld", "lld")
_SOURCE = re.compile(r"[^-].*\.(c|cc|cpp|cxx|c\+\+|C|i|s|S|sx|asm|nasm|ASM)")
_BINARY = re.compile(r"[^-].*\.(o|obj|a)")
_PATHS = ("-o", "-I", "-i", "-L", "-l", "-isystem", "-iquote", "-idirafter", "-MF", "-MT", "-MQ")
_WITH_VALUE = ("-D", "-U", "-x", "-f", "-include", "-target", "-mllvm", "-Xclang", "--param")
_WITHOUT_EFFECT = re.compile(
    r"-(c|w.*|W(?!a,).*|M.*|[ILl].+|i(system|quote).+|o.+|pedantic.*|pipe|shared|Qunused.*"
    r"|f(no-)?(color-)?diagnostics.*|f\w+-prefix-map=.*|fmessage-length=.*)"
)
_RUST_BOOKKEEPING = ("metadata", "extra-filename", "incremental", "embed-bitcode", "strip")


@dataclass(frozen=True)
class Step:
    program: str
    outputs: list[Path]
    inputs: list[Path] = field(default_factory=list)
    """Objects and libraries."""
    sources: int = 0
    flags: tuple[str, ...] = ()
    package: tuple[str, str] | None = None
    """A crate's name and version."""


def read_steps(notes: bytes, read: Callable[[Path], str]) -> list[Step]:
    """`read` gives a file of the build, or nothing."""
    steps: list[Step] = []
    assemblies: list[Step] = []
    fields = map(os.fsdecode, notes.split(b"\0"))
    while (count := next(fields, "")).isdecimal():
        note = list(islice(fields, 4 + int(count[:7])))
        if len(note) < 6 or not (tool := _TOOL.fullmatch(Path(note[0]).name)):
            continue
        program, folder, name, version, _, *given = note
        words = list(_expanded(given, Path(folder), read))
        if tool[1] == "rustc":
            steps += _crate(program, Path(folder), words, (name, version) if name else None)
        elif tool[1] == "ar":
            steps += _archive(program, Path(folder), words)
        else:
            made = _compilation(program, Path(folder), words, is_driver=tool[1] not in _PLAIN)
            (assemblies if tool[1] in ("as", "ld", "lld") else steps).extend(made)
    # A compiler runs these for its own output.
    driven = {output for step in steps for output in step.outputs}
    return steps + [step for step in assemblies if driven.isdisjoint(step.outputs)]


def _expanded(words: list[str], folder: Path, read: Callable[[Path], str]) -> Iterator[str]:
    for word in words:
        if not word.startswith("@"):
            yield word
            continue
        with suppress(ValueError):
            yield from shlex.split(read(_at(folder, word[1:]))) or [word]


def _at(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name))


def _archive(program: str, folder: Path, words: list[str]) -> Iterator[Step]:
    files = [_at(folder, word) for word in words if _BINARY.fullmatch(word)]
    if len(files) > 1 and any(re.fullmatch(r"-?[a-zA-Z]*[rq][a-zA-Z]*", word) for word in words):
        yield Step(program, files[:1], files[1:])


def _compilation(
    program: str, folder: Path, words: list[str], *, is_driver: bool
) -> Iterator[Step]:
    if not words or words[0].startswith("-cc1") or {"-E", "-M", "-MM"} & set(words):
        return
    output, sources, inputs, flags = None, [], [], []
    rest = iter(words)
    for word in rest:
        if word in _PATHS or (word == "-MD" and not is_driver):
            value = next(rest, "")
            output = value if word == "-o" else output
        elif word in _WITH_VALUE:
            flags.append(word + " " * (len(word) > 2) + next(rest, ""))
        elif _SOURCE.fullmatch(word):
            sources.append(Path(word))
        elif _BINARY.fullmatch(word):
            inputs.append(_at(folder, word))
        elif word.startswith("-o"):
            output = word[2:]
        elif word.startswith(("-", "@")) and not _WITHOUT_EFFECT.fullmatch(word):
            flags.append(word)
    if output:
        yield Step(program, [_at(folder, output)], inputs, len(sources), tuple(flags))
    elif "-c" in words or not is_driver:
        for source in sources:
            made = (source.name if is_driver else str(source)).removesuffix(source.suffix)
            yield Step(program, [_at(folder, f"{made}.o")], [], 1, tuple(flags))


def _crate(
    program: str, folder: Path, words: list[str], package: tuple[str, str] | None
) -> Iterator[Step]:
    options = list(_rust_options(words))

    def values(name: str) -> list[str]:
        return [value for option, value in options if option == name]

    source = next((Path(word) for word in words if word.endswith(".rs")), None)
    if not source:
        return
    codegen = dict(value.partition("=")[::2] for value in values("-C"))
    name = next(iter(values("--crate-name")), source.stem) + codegen.get("extra-filename", "")
    stem = _at(folder, next(iter(values("--out-dir")), ".")) / f"lib{name}"
    outputs = [_at(folder, each) for each in values("-o")]
    outputs = outputs or [Path(f"{stem}{end}") for end in (".rlib", ".rmeta", ".a", ".so")]
    # A macro's .so runs in the compiler, and none of it is linked.
    crates = (value.partition("=")[2] for value in values("--extern"))
    inputs = [_at(folder, each) for each in crates if each.endswith((".rlib", ".rmeta"))]
    for library in (value for value in values("-l") if value.startswith("static")):
        file = f"lib{library.partition('=')[2]}.a"
        places = [_at(folder, value.rpartition("=")[2]) for value in values("-L")]
        inputs.append(places[-1] / file if places else Path(file))
    flags = [f"-C{value}" for value in values("-C") if not value.startswith(_RUST_BOOKKEEPING)]
    flags += [f"{o}={value}" for o, value in options if o in ("--cfg", "--target", "-Z")]
    yield Step(program, outputs, inputs, 1, (*["-O"] * ("-O" in words), *flags), package)


def _rust_options(words: list[str]) -> Iterator[tuple[str, str]]:
    for word, following in pairwise([*words, ""]):
        if joined := re.fullmatch(r"(--[\w-]+)=(.*)|(-[CZlL])(.+)", word, re.DOTALL):
            yield joined[1] or joined[3], joined[2] or joined[4] or ""
        elif word.startswith("-"):
            yield word, following

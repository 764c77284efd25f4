"""Finds SUPERCOP implementations of crypto_scalarmult: one, a primitive's, or a whole tree's."""

import re
from collections.abc import Iterator
from pathlib import Path

from curvebench.core.catalogue import parse_entry
from curvebench.core.operations import SCALARMULT
from curvebench.errors import CurvebenchError
from curvebench.record.fields import Name, Text
from curvebench_worker.external.curves import known_curve, sizes_of
from curvebench_worker.external.entry import (
    MANIFEST,
    SOURCE_SUFFIXES,
    Contents,
    ExternalEntry,
    Supercop,
    as_word,
    external_id,
)
from curvebench_worker.external.files import children, follow, is_switched_off
from curvebench_worker.external.manifests import (
    Library,
    Strict,
    Word,
    blaming,
    read_text,
    read_toml,
)

CHECKSUM_ROUNDS = {"checksumsmall": 64, "checksumbig": 512}
_OPERATION = "crypto_scalarmult"
_GOALS = ("goal-constbranch", "goal-constindex")
_BY_SIZES = {(32, 32): "curve25519", (32, 64): "nistp256"}
_DEEPEST = 5
_TIMED = "One call of crypto_scalarmult, from encoded scalar and point to the encoded result."


class _Manifest(Strict):
    curve: Word | None = None
    name: Word | None = None
    summary: Text | None = None
    little_endian: bool | None = None
    needs: list[Name] = []
    hidden_from_valgrind: str | None = None
    libraries: list[str] = []
    peers: dict[Word, Library] = {}


def read_supercop_layout(folder: Path) -> Contents:
    if (folder / _OPERATION).is_dir():
        folder = (folder / _OPERATION).resolve()
    contents = Contents()
    for implementation in _implementations(folder, _DEEPEST):
        _add(contents, implementation, folder)
    return contents


def _implementations(folder: Path, depth: int) -> Iterator[Path]:
    """Below one implementation there are no others, only its own headers."""
    if (api := folder / "api.h").is_symlink() or api.is_file():
        yield folder
    elif depth:
        for path in children(folder):
            if path.is_dir() and not is_switched_off(path):
                yield from _implementations(path, depth - 1)


def _primitive_folder(implementation: Path, given: Path) -> Path | None:
    """None for an implementation that was copied out of its tree."""
    for folder in implementation.parents:
        if folder.parent.name == _OPERATION:
            return folder
    highest = given.parent if given == implementation else given
    for folder in implementation.parents:
        if not folder.is_relative_to(highest):
            break
        if known_curve(folder.name) or any((folder / name).exists() for name in CHECKSUM_ROUNDS):
            return folder
    return None


def _reach(given: Path, primitive: Path | None) -> list[Path]:
    """In a whole tree, links also lead to the implementations of other operations."""
    if primitive is None:
        return [given]
    in_tree = primitive.parent.name == _OPERATION
    return [given, primitive, *(primitive.parent.parent.glob("crypto_*") if in_tree else ())]


def _add(contents: Contents, folder: Path, given: Path) -> None:
    primitive_folder = _primitive_folder(folder, given)
    reach = _reach(given, primitive_folder)
    top = primitive_folder or given

    def nearest(name: str) -> Path | None:
        places = (each / name for each in (folder, *folder.parents) if each.is_relative_to(top))
        return next((follow(path, reach) for path in places if path.exists()), None)

    manifest_file = nearest(MANIFEST)
    manifest = read_toml(manifest_file, _Manifest) if manifest_file else _Manifest()
    api = folder / "api.h"
    sizes = _sizes(api, read_text(follow(api, reach)))
    named = manifest.curve or (primitive_folder and primitive_folder.name)
    primitive = named or _infer(api, sizes)
    curve = _curve(api, primitive, sizes)
    path = folder.name if folder == top else folder.relative_to(top).as_posix()
    checksums = {name: _digest(file) for name in CHECKSUM_ROUNDS if (file := nearest(name))}
    little_endian = curve == "p256" if manifest.little_endian is None else manifest.little_endian
    fields = manifest.model_dump(include={"needs", "hidden_from_valgrind", "libraries"}) | {
        "origin": "external",
        "summary": manifest.summary or f"{_OPERATION}/{primitive}/{path}, in SUPERCOP's layout.",
        "timed": _TIMED,
        "constant_time": all((folder / goal).exists() for goal in _GOALS),
        "source": "supercop/adapter.h",
    }
    with blaming(folder):
        entry = parse_entry(external_id(curve, SCALARMULT, manifest.name or as_word(path)), fields)
    sources = [each.name for each in children(folder) if each.suffix in SOURCE_SUFFIXES]
    reverses = little_endian and curve != "curve25519" and known_curve(curve) is not None
    external = ExternalEntry(
        benchmark=entry.benchmark,
        recipe=entry.recipe,
        folder=folder,
        sources=sources,
        reach=reach,
        supercop=Supercop(primitive, path, reverses, not named, checksums),
        obstacle=_obstacle(folder, sources),
    )
    contents.entries.append((manifest_file or api, external))
    if manifest_file:
        contents.peers += [(manifest_file, n, each.peer(n)) for n, each in manifest.peers.items()]


def _sizes(api: Path, text: str) -> tuple[int, int] | None:
    """The bytes of a scalar and a point, or None where it would take a compiler to tell."""
    code = re.sub(r"/\*.*?\*/|//[^\n]*", " ", text, flags=re.DOTALL)
    defined = re.findall(r"^\s*#\s*define\s+(CRYPTO_\w+)(.*)", code, re.MULTILINE)
    values = dict(defined)
    wanted = ("CRYPTO_SCALARBYTES", "CRYPTO_BYTES")
    if missing := [name for name in wanted if name not in values]:
        other = " It is for another operation." if "CRYPTO_PUBLICKEYBYTES" in values else ""
        raise CurvebenchError(
            f"{api} does not define {' or '.join(missing)}, as one for {_OPERATION} must.{other}"
        )
    scalar, point = (re.fullmatch(r"[\s(]*(\d{1,9})[uUlL]*[\s)]*", values[n]) for n in wanted)
    return (int(scalar[1]), int(point[1])) if scalar and point else None


def _infer(api: Path, sizes: tuple[int, int] | None) -> str:
    if sizes not in _BY_SIZES:
        raise CurvebenchError(
            f"{api}: these sizes do not tell the curve. "
            f'Write curve = "NAME" in {api.with_name(MANIFEST)}.'
        )
    return _BY_SIZES[sizes]


def _curve(api: Path, primitive: str, sizes: tuple[int, int] | None) -> str:
    if not (curve := known_curve(primitive)):
        return as_word(primitive)
    if sizes and sizes != (ours := sizes_of(curve)):
        raise CurvebenchError(
            f"{api}: a scalar and a point have {sizes[0]} and {sizes[1]} bytes, and on {curve.id} "
            f"they have {ours[0]} and {ours[1]}. For another curve or encoding, write "
            f'curve = "NAME" in {api.with_name(MANIFEST)}.'
        )
    return curve.id


def _digest(file: Path) -> str:
    digest = read_text(file).strip().lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digest):
        raise CurvebenchError(f"{file} must hold 64 hexadecimal digits and nothing else.")
    return digest


def _obstacle(folder: Path, sources: list[str]) -> str | None:
    architectures = folder / "architectures"
    if architectures.is_file() and not re.search(r"\bamd64\b", read_text(architectures)):
        return "Its `architectures` file does not list amd64."
    if (folder / "Cargo.toml").exists():
        return "It is written in Rust. Build it as a library, and link that from C."
    if not sources:
        return f"There is no {', '.join(SOURCE_SUFFIXES)} file beside its api.h."
    return None

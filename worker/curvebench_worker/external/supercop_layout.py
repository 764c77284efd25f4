"""Makes benchmarks of SUPERCOP implementations: one, a primitive's, or a whole tree's."""

import re
from pathlib import Path

from curvebench.core.catalogue import parse_entry
from curvebench.core.operations import MESSAGE_BYTES, OPERATIONS
from curvebench.core.papers import load_papers
from curvebench.core.toml_files import read_text, read_toml
from curvebench.errors import CurvebenchError
from curvebench.record.fields import Name, Text
from curvebench_worker.external.curves import known_curve, sizes_of
from curvebench_worker.external.entry import (
    MANIFEST,
    Contents,
    ExternalEntry,
    Supercop,
    as_word,
    external_id,
)
from curvebench_worker.external.files import follow
from curvebench_worker.external.manifests import Library, Strict, Word, blaming
from curvebench_worker.external.supercop_folders import (
    claims_constant_time,
    implementations_in,
    obstacle_in,
    reach_in,
    read_checksum,
    skipped_in,
    sources_of,
)
from curvebench_worker.external.supercop_interfaces import (
    CHECKSUMS,
    CRYPTO_DH,
    CRYPTO_SCALARMULT,
    CRYPTO_SIGN,
    MEASURED,
    Interface,
)
from curvebench_worker.measure.harness import MOST_BYTES

# It is older than RFC 7748, and does not clamp the top of a scalar.
_WITH_OWN_ENCODING = {"crypto_dh/curve25519/mpfq"}
# It passes SUPERCOP's tests. Only points that were chosen near the prime show its faults.
_KNOWN_FAULTS = {
    "crypto_scalarmult/curve25519/donna": ["result with u tiny", "point with u just below p"]
}
# What a supplied signature has besides: its length, and the message twice.
_MOST_KEY_BYTES = MOST_BYTES - 8 - 2 * MESSAGE_BYTES

Sizes = tuple[int, ...] | None
"""Those of `Interface.sizes`, or None where it would take a compiler to tell."""


class _Manifest(Strict):
    curve: Word | None = None
    name: Word | None = None
    summary: Text | None = None
    little_endian: bool | None = None
    own_encoding: bool = False
    needs: list[Name] = []
    hidden_from_valgrind: str | None = None
    libraries: list[str] = []
    peers: dict[Word, Library] = {}


def read_supercop_layout(folder: Path) -> Contents:
    """An implementation that cannot be read is listed with the reason, unless none can be."""
    tops = [(folder / name).resolve() for name in MEASURED if (folder / name).is_dir()]
    found = [_Folder(each, top) for top in tops or [folder] for each in implementations_in(top)]
    contents, errors = Contents(), []
    for each in found:
        try:
            each.add_to(contents)
        except CurvebenchError as error:
            errors.append((each, error))
    if errors and not contents.entries:
        raise errors[0][1]
    contents.entries += [(each.api, each.unusable(str(error))) for each, error in errors]
    return contents


class _Folder:
    def __init__(self, folder: Path, given: Path) -> None:
        self._folder, self.api = folder, folder / "api.h"
        self._primitive = primitive = _primitive_folder(folder, given)
        self._top = primitive or given
        self._path = (
            folder.name if folder == self._top else folder.relative_to(self._top).as_posix()
        )
        self._placed = MEASURED.get(primitive.parent.name) if primitive else None
        self._tree = primitive.parent.parent if primitive and self._placed else None
        self._reach = [given, self._top, *(reach_in(self._tree) if self._tree else ())]

    def add_to(self, contents: Contents) -> None:
        manifest_file = self._nearest(MANIFEST)
        manifest = read_toml(manifest_file, _Manifest) if manifest_file else _Manifest()
        macros = _macros(read_text(follow(self.api, self._reach)))
        interface = self._placed or self._guess_interface(macros)
        sizes = self._sizes(interface, macros)
        named = manifest.curve or (self._primitive and self._primitive.name)
        primitive = named or self._infer(interface, sizes)
        curve = self._curve(interface, primitive, sizes)
        path = f"{interface.name}/{primitive}/{self._path}"
        follows_scheme = _has_known_encoding(interface, curve, sizes) and not (
            manifest.own_encoding or path in _WITH_OWN_ENCODING
        )
        is_known = follows_scheme or (interface is CRYPTO_SCALARMULT and bool(known_curve(curve)))
        little_endian = (
            curve == "p256" if manifest.little_endian is None else manifest.little_endian
        )
        supercop = Supercop(
            interface,
            primitive,
            self._path,
            little_endian=little_endian and is_known and curve != "curve25519",
            curve_is_inferred=not named,
            checksums=self._checksums(interface),
            tree=self._tree,
            is_constant_time=claims_constant_time(self._folder),
            top=self._top,
        )
        fields = manifest.model_dump(include={"needs", "hidden_from_valgrind", "libraries"}) | {
            "summary": manifest.summary or f"{path}, in SUPERCOP's layout.",
            "follows_scheme": follows_scheme,
        }
        variant = manifest.name or self._variant(interface, primitive)
        obstacle = obstacle_in(self._folder) or _too_large(sizes)
        with blaming(self._folder):
            entries = [
                self._entry(external_id(curve, name, variant), fields, supercop, obstacle)
                for name in interface.timed
            ]
        contents.entries += [(manifest_file or self.api, entry) for entry in entries]
        if manifest_file:
            contents.peers += [
                (manifest_file, n, each.peer(n)) for n, each in manifest.peers.items()
            ]

    def unusable(self, reason: str) -> ExternalEntry:
        interface = self._placed or CRYPTO_SCALARMULT
        primitive = self._primitive.name if self._primitive else "unknown"
        variant = self._variant(interface, primitive)[:200]
        id_ = external_id(
            _curve_id(interface, primitive)[:32], next(iter(interface.timed)), variant
        )
        supercop = Supercop(interface, primitive, self._path, False, False, {}, top=self._top)
        return self._entry(
            id_, {"summary": f"{supercop.path}, which is unusable."}, supercop, reason
        )

    def _entry(
        self, id_: str, fields: dict[str, object], supercop: Supercop, obstacle: str | None
    ) -> ExternalEntry:
        operation = id_.split(".")[1]
        theirs = (paper.code[id_] for paper in load_papers().values() if id_ in paper.code)
        own = {
            "origin": "external",
            "timed": supercop.interface.timed[operation],
            "constant_time": supercop.is_constant_time and OPERATIONS[operation].has_secret,
            "source": f"supercop/adapters/{supercop.interface.stem}.h",
            "published_as": next((code.beside for code in theirs), None),
        }
        entry = parse_entry(id_, fields | own)
        faults = {"known_faults": _KNOWN_FAULTS.get(supercop.path, [])}
        return ExternalEntry(
            benchmark=entry.benchmark,
            recipe=entry.recipe.model_copy(update=faults),
            folder=self._folder,
            sources=sources_of(self._folder),
            skipped=skipped_in(self._folder),
            reach=self._reach,
            supercop=supercop,
            obstacle=obstacle,
        )

    def _nearest(self, name: str) -> Path | None:
        above = (self._folder, *self._folder.parents)
        places = (each / name for each in above if each.is_relative_to(self._top))
        return next((follow(path, self._reach) for path in places if path.exists()), None)

    def _checksums(self, interface: Interface) -> dict[str, str]:
        """A primitive may change the test itself, and its checksums are then of that other test."""
        if interface is not CRYPTO_SCALARMULT and any(self._top.glob("supercop/test-*.inc")):
            return {}
        return {name: read_checksum(file) for name in CHECKSUMS if (file := self._nearest(name))}

    def _variant(self, interface: Interface, primitive: str) -> str:
        """Both interfaces have a keygen, and some primitives are in both."""
        is_twin = self._tree and (self._tree / CRYPTO_DH.name / primitive).is_dir()
        return "sign-" * bool(interface is CRYPTO_SIGN and is_twin) + as_word(self._path)

    def _guess_interface(self, macros: dict[str, str]) -> Interface:
        """Out of its tree, only its sources tell crypto_dh from crypto_sign."""
        if "CRYPTO_PUBLICKEYBYTES" not in macros or "CRYPTO_SCALARBYTES" in macros:
            return CRYPTO_SCALARMULT
        files = (follow(self._folder / name, self._reach) for name in sources_of(self._folder))
        code = "".join(map(read_text, files))
        for interface in (CRYPTO_SIGN, CRYPTO_DH):
            if re.search(rf"\b{interface.name}(_keypair|\.h)\b", code):
                return interface
        raise CurvebenchError(
            f"{self.api}: It is for another operation than {', '.join(MEASURED)}."
        )

    def _sizes(self, interface: Interface, macros: dict[str, str]) -> Sizes:
        if missing := [name for name in interface.sizes if name not in macros]:
            raise CurvebenchError(
                f"{self.api} does not define {' or '.join(missing)}, "
                f"as one for {interface.name} must."
            )
        plain = r"[\s(]*(\d{1,9})[uUlL]*[\s)]*"
        found = [re.fullmatch(plain, macros[name]) for name in interface.sizes]
        return tuple(int(each[1]) for each in found if each) if all(found) else None

    def _infer(self, interface: Interface, sizes: Sizes) -> str:
        if sizes is None or sizes not in interface.by_sizes:
            raise CurvebenchError(
                f"{self.api}: these sizes do not tell the curve. "
                f'Write curve = "NAME" in {self.api.with_name(MANIFEST)}.'
            )
        return interface.by_sizes[sizes]

    def _curve(self, interface: Interface, primitive: str, sizes: Sizes) -> str:
        curve = known_curve(primitive) if interface is CRYPTO_SCALARMULT else None
        if curve and sizes and sizes != (ours := sizes_of(curve)):
            raise CurvebenchError(
                f"{self.api}: a scalar and a point have {sizes[0]} and {sizes[1]} bytes, and on "
                f"{curve.id} they have {ours[0]} and {ours[1]}. For another curve or encoding, "
                f'write curve = "NAME" in {self.api.with_name(MANIFEST)}.'
            )
        return _curve_id(interface, primitive)


def _primitive_folder(implementation: Path, given: Path) -> Path | None:
    """None for an implementation that was copied out of its tree."""
    for folder in implementation.parents:
        if folder.parent.name in MEASURED:
            return folder
    highest = given.parent if given == implementation else given
    for folder in implementation.parents:
        if not folder.is_relative_to(highest):
            break
        if known_curve(folder.name) or any((folder / name).exists() for name in CHECKSUMS):
            return folder
    return None


def _macros(api: str) -> dict[str, str]:
    code = re.sub(r"/\*.*?\*/|//[^\n]*", " ", api, flags=re.DOTALL)
    return dict(re.findall(r"^\s*#\s*define\s+(CRYPTO_\w+)(.*)", code, re.MULTILINE))


def _curve_id(interface: Interface, primitive: str) -> str:
    if interface is CRYPTO_SIGN and primitive.lower() == "ed25519":
        return "edwards25519"
    curve = known_curve(primitive)
    return curve.id if curve else as_word(primitive)


def _has_known_encoding(interface: Interface, curve: str, sizes: Sizes) -> bool:
    """Sizes that it would take a compiler to tell are taken to be the usual ones."""
    return interface is not CRYPTO_SCALARMULT and any(
        _curve_id(interface, primitive) == curve and sizes in (None, usual)
        for usual, primitive in interface.by_sizes.items()
    )


def _too_large(sizes: Sizes) -> str | None:
    if sizes and sum(sizes) > _MOST_KEY_BYTES:
        return f"The sizes in its api.h add up to {sum(sizes):,}. The limit is {_MOST_KEY_BYTES:,}."
    return None

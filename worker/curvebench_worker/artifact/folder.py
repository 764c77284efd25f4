"""An artifact's files on the disk: writing them, and finding which have changed."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from curvebench.core.documents import parse_json
from curvebench.errors import CurvebenchError
from curvebench.terminal.common import validated
from curvebench_worker.artifact.manifest import MANIFEST, Manifest
from curvebench_worker.external.files import files_and_links


class File(NamedTuple):
    content: bytes
    executable: bool = False
    is_link: bool = False
    """Its content is then where it leads."""


Files = dict[str, File]


def write_files(folder: Path, files: Mapping[str, File]) -> None:
    # Links come last, so that nothing is written through one.
    for name, file in sorted(files.items(), key=lambda each: each[1].is_link):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if file.is_link:
            path.symlink_to(os.fsdecode(file.content))
        else:
            path.write_bytes(file.content)
            path.chmod(0o755 if file.executable else 0o644)


@contextmanager
def laid_out(files: Mapping[str, File]) -> Iterator[Path]:
    """A scratch folder with just these files."""
    with tempfile.TemporaryDirectory(prefix="curvebench-") as name:
        folder = Path(name).resolve()
        write_files(folder, files)
        yield folder


def require_new(folder: Path) -> None:
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise CurvebenchError(f"{folder} exists and is not empty. Remove it, or name a new folder.")


def publish(folder: Path, files: Mapping[str, File]) -> None:
    """The folder appears only once it is whole."""
    target = folder.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent) as scratch:
            write_files(draft := Path(scratch, "artifact"), files)
            if not target.exists():
                draft.rename(target)
                return
            # It may be somebody's working folder, which a rename would replace beneath them.
            for part in sorted(draft.iterdir(), key=lambda path: path.name == MANIFEST):
                part.rename(target / part.name)
    except OSError as error:
        raise CurvebenchError(f"Cannot write {folder}: {error.strerror}.") from None


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise CurvebenchError(f"{folder} is no artifact: it has no {MANIFEST}.")
    try:
        document = parse_json(path.read_bytes())
        if not isinstance(document, dict):
            raise CurvebenchError("It is not a JSON object.")
        if isinstance(found := document.get("format"), int) and found > 1:
            raise CurvebenchError(f"Its format is {found}, which needs a newer curvebench.")
        return validated(Manifest, document)
    except CurvebenchError as error:
        raise CurvebenchError(f"{path}: {error}") from None


def read_files(folder: Path, manifest: Manifest) -> tuple[Files, dict[str, str]]:
    """The listed files as they are, and how each differs from the manifest, if it does."""
    present = {name: folder / name for name in files_and_links(folder)}
    files: Files = {}
    faults = {name: "is missing" for name in manifest.files | manifest.links if name not in present}
    for name, digest in manifest.files.items():
        if not (path := present.get(name)):
            continue
        if path.is_symlink() or not path.is_file():
            faults[name] = "is no longer a plain file"
            continue
        content = path.read_bytes()
        # Git may have checked it out with the line ends of Windows.
        forms = (content, content.replace(b"\r\n", b"\n"))
        listed = next((each for each in forms if sha256(each).hexdigest() == digest), None)
        if listed is None:
            faults[name] = "has changed"
        files[name] = File(content if listed is None else listed, name in manifest.executable)
    for name, target in manifest.links.items():
        if path := present.get(name):
            if _target(path) == target:
                files[name] = File(os.fsencode(target), is_link=True)
            else:
                faults[name] = "has changed"
    own_folders = {name.partition("/")[0] for name in manifest.files if "/" in name}
    for name in present.keys() - manifest.files.keys() - manifest.links.keys():
        top, *below = name.split("/")
        if top in own_folders and not any(map(_is_litter, below)):
            faults[name] = "was added"
    return files, dict(sorted(faults.items()))


def _target(path: Path) -> str | None:
    """Some archivers store a link as a file that holds its target."""
    if path.is_symlink():
        return str(path.readlink())
    return os.fsdecode(path.read_bytes()) if path.is_file() else None


def _is_litter(name: str) -> bool:
    """What file managers leave."""
    return name.startswith(".") or name in ("Thumbs.db", "desktop.ini", "__MACOSX")

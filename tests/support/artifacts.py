"""An author's files, and the changes that a reviewer must be told of."""

import json
from hashlib import sha256

from tests.support.own_paper import MINE, SMALLEST
from tests.worker.external.folders import write

TABLE = """\
caption = "X25519."
label = "tab:x25519"
quoted = "../figures/quoted.csv"
columns = [{ label = "Cycles", curve = "curve25519", operation = "scalarmult" }]
rows = [{ label = "Ours", variant = "ext-mine" }, { variant = "openssl" }, { paper = "Example" }]
"""
QUOTED = """\
paper,implementation,curve,processor,cycles,clock,year,citation
Example,AVX2 ladder,X25519,Haswell,156000,core,2020,An invented paper
"""
OPTIONS = ("--paper", "paper.toml", "--table", "tex/main.toml")
MEASURED = (MINE, "curve25519.scalarmult.openssl")


def write_authors_files(folder):
    files = {"paper.toml": SMALLEST, "tex/main.toml": TABLE, "figures/quoted.csv": QUOTED}
    return write(folder, files)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def manifest_of(artifact):
    return json.loads((artifact / "manifest.json").read_text())


def amend(artifact, **fields):
    (artifact / "manifest.json").write_text(json.dumps(manifest_of(artifact) | fields))


def reseal(artifact):
    """Gives every file a matching digest, as one who changed it on purpose would."""
    files = contents(artifact)
    del files["manifest.json"]
    amend(artifact, files={name: sha256(content).hexdigest() for name, content in files.items()})


def change_samples(artifact, factor):
    [file] = artifact.glob("records/*.json")
    record = json.loads(file.read_text())
    [result] = [each for each in record["results"] if each["benchmark"] == MINE]
    result["samples"] = [[sample * factor for sample in launch] for launch in result["samples"]]
    file.write_text(json.dumps(record))
    return f"records/{file.name}"

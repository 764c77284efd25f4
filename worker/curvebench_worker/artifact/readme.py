"""The page that a reviewer reads first."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from curvebench.analysis.builds import library_of
from curvebench.analysis.formats.markdown import escape
from curvebench.analysis.numbers import plural
from curvebench.core.lists import listed
from curvebench.record import Run
from curvebench.record.digest import digest_of
from curvebench_worker.artifact.manifest import MANIFEST, TOOLCHAINS, Inputs

_OPENING = """\
# Benchmark artifact

This folder holds cycle counts that curvebench measured, with every sample, and all that follows
from them. With curvebench in the version that `manifest.json` names, type here:

```sh
curvebench artifact check .            # computes every table and verdict again, and runs no code
curvebench artifact check . --rerun    # also builds and measures again, in a sandbox
python3 -m http.server --bind 127.0.0.1 --directory site 8080    # the dashboard
```

`check` exits with 0 if all agrees, 1 if anything differs, and 2 if it cannot tell. Cycles compare
only on the same processor model. The dashboard, at http://127.0.0.1:8080, needs no curvebench.
"""


def readme(folder: Path, inputs: Inputs, runs: Sequence[Run], written: Iterable[str]) -> str:
    parts = {
        "Tables and verdicts": written,
        "What the tables show": inputs.tables,
        "Claims": inputs.papers,
        "Kernels' sources and recipes": inputs.kernel_dirs,
        "The digest of each file": [MANIFEST],
    }
    lines = [_OPENING, "## Contents", ""]
    lines += [f"- {what}: {escape(named)}" for what, e in parts.items() if (named := ", ".join(e))]
    for run in runs:
        lines += ["", f"## Run {run.id}", "", *(f"- {each}" for each in _facts(run))]
    if (folder / TOOLCHAINS).exists():
        lines += [
            "",
            f"Some results need a toolchain of `{TOOLCHAINS}`. Read that file, since it names "
            "programs to run, and then set `CURVEBENCH_TOOLCHAINS_FILE` to it.",
        ]
    return "\n".join(lines) + "\n"


def _facts(run: Run) -> list[str]:
    compilers = sorted({result.build.compiler for result in run.results if result.build})
    peers = {library_of(result, result.entry) for result in run.results if result.build}
    processor = escape(run.environment.processor.display_name)
    facts = [
        f"{plural(len(run.results), 'result')} on {processor}, {run.finished_at:%Y-%m-%d}.",
        f"Its digest, which the tables cite, is `{digest_of(run)}`.",
    ]
    if compilers:
        facts.append(f"Compiled by {escape(listed(compilers))}.")
    if libraries := sorted(filter(None, peers)):
        facts.append(
            f"A rerun needs {escape(listed(libraries))}. "
            "`curvebench doctor` says how to install a library that is missing."
        )
    return facts

"""Builds the one program that simulates the core, for every curve."""

from pathlib import Path

from curvebench.record import Build
from curvebench_worker.build.builder import Program
from curvebench_worker.build.store import file_digest
from curvebench_worker.rtl.tools import TOP_MODULE, Design, run_tool, version_of


def build_simulator(design: Design) -> Program:
    command = [
        *("verilator", "--cc", "--exe", "--build", "--top-module", TOP_MODULE),
        # Verilator's own library is most of the compiling and none of the simulating.
        *("-MAKEFLAGS", "OPT_FAST=-O2 OPT_GLOBAL=-O0"),
        *design.modules,
        "simulator.cpp",
    ]
    verilator = version_of("verilator")

    def compile_in(folder: Path) -> Path:
        run_tool(command, folder)
        return folder / "obj_dir" / f"V{TOP_MODULE}"

    path = design.product([verilator, version_of("g++"), command], compile_in)
    build = Build(
        compiler=verilator,
        command=command,
        source_sha256=design.digest,
        binary_sha256=file_digest(path),
    )
    return Program(path, build)

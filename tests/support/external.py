"""Results of kernels outside the catalogue, so that a test chooses their kind."""

from tests.support.records import make_result


def external(benchmark, cycles=80_000, *, threads=1, batch=1, constant_time=False, **fields):
    curve, operation, _ = benchmark.split(".")
    entry = {"id": benchmark, "curve": curve, "operation": operation, "origin": "external"}
    kind = {"threads": threads, "batch": batch, "constant_time": constant_time}
    return make_result(benchmark, cycles, entry=entry | kind, **fields)


def simulated(benchmark, cycles):
    result = external(benchmark, toolchain="verilator", clock="simulated", grade=None, samples=[])
    result["entry"]["platform"] = "fpga"
    return result | {"cycles": cycles}

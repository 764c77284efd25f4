"""The run record, format 1. docs/api.md#the-run-record gives its rules."""

from curvebench.record.benchmark import Benchmark
from curvebench.record.build import Build
from curvebench.record.environment import (
    Control,
    Controls,
    Counter,
    Environment,
    Host,
    Probes,
    Processor,
)
from curvebench.record.result import Check, Checks, Metric, Result, Sampling
from curvebench.record.run import Run, RunRequest

__all__ = [
    "Benchmark",
    "Build",
    "Check",
    "Checks",
    "Control",
    "Controls",
    "Counter",
    "Environment",
    "Host",
    "Metric",
    "Probes",
    "Processor",
    "Result",
    "Run",
    "RunRequest",
    "Sampling",
]

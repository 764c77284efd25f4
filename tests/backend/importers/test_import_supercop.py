"""Reading SUPERCOP `data` files."""

import gzip
import hashlib
import os
import tracemalloc
from contextlib import suppress
from pathlib import Path
from statistics import median

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from curvebench.importers.errors import BadFileError
from curvebench.importers.supercop_samples import stabilized_median
from tests.support.import_files import (
    COMPILER,
    SANDY,
    absolute,
    block,
    kem_block,
    offsets,
    read,
    results,
)

PUBLIC_SAMPLES = os.environ.get("CURVEBENCH_PUBLIC_SAMPLES")
LINE = "cycles - 102 110 100 102"
SEEDED = settings(max_examples=60, deadline=None, database=None)


@pytest.mark.parametrize(("encode", "count"), [(absolute, 63), (offsets, 64)])
def test_both_encodings_give_the_exact_samples(encode, count):
    lines = [[150_000 + 100 * loop + i * 37 % 64 for i in range(count)] for loop in range(3)]
    base = [[each - 100_000 for each in line] for line in lines]
    text = block(
        *(f"base_cycles - {encode(line)}" for line in base),
        *(f"cycles - {encode(line)}" for line in lines),
    )
    found = results(kem_block() + text + "+ echo crypto_scalarmult cycles - 5\n", name="data")
    assert {id_: result.samples for id_, result in found.items()} == {
        SANDY: lines,
        SANDY.replace("scalarmult", "scalarmult-base"): base,
    }
    result = found[SANDY]
    assert (result.cycles, result.low, result.grade) == (median(lines[1]), None, None)
    assert result.imported.stated == [int(encode(line).split()[0]) for line in lines]
    assert result.imported.notes == []


def test_a_figure_keeps_its_source():
    text = block(LINE)
    [run] = read(gzip.compress(text.encode()), name="data.gz").runs
    [result] = run.results
    assert result.imported.model_dump(exclude={"notes", "stated"}) == {
        "format": "supercop",
        "source": "SUPERCOP",
        "citation": "SUPERCOP, version 20241022",
        "implementation": "sandy2x",
        "processor": "Haswell",
        "host": "box",
        "date": "2025-01-02",
        "time_zone": "unknown",
        "counter": "amd64-pmc",
        "statistic": "median",
        "file_name": "data.gz",
        "file_sha256": hashlib.sha256(text.encode()).hexdigest(),
        "line": 8,
    }
    assert (result.toolchain, result.build.command) == ("gcc-O3", [COMPILER])
    assert result.checks.known_answers.outcome == "passed"
    controls = run.environment.controls
    assert (controls.turbo.found, controls.smt.found) == ("unknown", "unknown")


def test_offsets_are_from_the_centre_and_a_centre_may_stand_alone():
    assert results(block("cycles - 101 +9-1+0+0"))[SANDY].samples == [[110, 100, 101, 101]]
    alone = results(block("cycles - 300", "cycles - 100", "cycles - 200"))[SANDY]
    assert (alone.cycles, alone.samples, alone.q1) == (200, [], None)


def test_the_stabilized_median_is_supercops():
    assert stabilized_median([10, 20, 30, 40, 50, 60, 70, 1000]) == 45
    assert stabilized_median([1, 2, 3, 4, 100]) == 3


def test_a_centre_that_its_samples_contradict_is_noted():
    reading = read(block("cycles - 900 110 100 102"))
    assert reading.runs[0].results[0].cycles == 102
    assert "900 is not the median" in reading.report.notes[0]


@pytest.mark.parametrize(
    ("counter", "clock"),
    [
        ("amd64-pmcff", "pmu"),
        ("default-perfevent", "pmu"),
        ("amd64-tscasm", "tsc"),
        ("amd64cpuinfo", "tsc"),
        ("amd64cpuspeed", "tsc"),
        ("amd64tscfreq", "tsc"),
        ("amd64rdpmc", "pmu"),
        ("perfevent", "pmu"),
        ("x86cpuinfo", "tsc"),
        ("default-monotonic", "unknown"),
        ("a-new-counter", "unknown"),
    ],
)
def test_the_counter_decides_the_clock(counter, clock):
    assert results(block(LINE, counter=counter))[SANDY].clock == clock


@pytest.mark.parametrize(
    ("cpuid", "key", "name"),
    [
        ("AuthenticAMD-00a20f10-178bfbff_", "AuthenticAMD-25-33", "Zen 3"),
        ("GenuineIntel-000906a4-20-bfebfbff_", "GenuineIntel-6-154-atom", "Gracemont"),
        ("GenuineIntel-000906a4-bfebfbff_", "GenuineIntel-6-154", None),
        ("unknown_CPU_ID_", "imported-amd64-processor-of-box", None),
    ],
)
def test_the_processor_comes_from_the_cpuid(cpuid, key, name):
    processor = read(block(LINE, cpuid=cpuid)).runs[0].environment.processor
    assert (processor.key, processor.microarchitecture) == (key, name)


def test_a_line_belongs_to_the_last_implementation_with_its_six_fields():
    leaky = block("cycles - 70", name="fast", primitive="curve25519/timingleaks")
    old = block("cycles - 500", name="ref/x", primitive="nistp256")
    *opening, last = block("cycles - 100").splitlines(keepends=True)
    found = results("".join([*opening, leaky, old, last]))
    assert {id_: (r.cycles, r.entry.constant_time) for id_, r in found.items()} == {
        SANDY: (100, True),
        "curve25519.scalarmult.ext-import-supercop-fast-timingleaks": (70, False),
        "p256.scalarmult.ext-import-supercop-ref-x": (500, False),
    }


def test_repeats_are_kept_and_other_compilers_and_hosts_stay_apart():
    other = block("cycles - 7", compiler="gcc_-O3")
    reading = read(block(LINE, LINE) * 3 + other + block(LINE, host="two"))
    assert [sorted(len(r.samples) for r in run.results) for run in reading.runs] == [[0, 6], [1]]
    assert reading.runs[0].results[0].low is reading.runs[0].results[1].low is None


def test_key_exchange_is_not_called_a_scalar_multiplication():
    lines = ("keypair_cycles - 50", "keypair_randombytes - 32", "randomcalls - 0", "cycles - 60")
    found = results(block(*lines, operation="crypto_dh", primitive="k298/constbranchindex"))
    assert {r.entry.operation: r.cycles for r in found.values()} == {
        "keypair": 50,
        "shared-secret": 60,
    }


def test_tries_and_failures_give_no_figure():
    prefix = "20241022 box amd64 20250102 crypto_scalarmult curve25519/constbranchindex"
    broken = f"{prefix} try\naa fails 5 6 7 crypto_scalarmult/curve25519/bad {COMPILER}\n"
    reading = read(broken + block(name="slow") + block(LINE, outcome="fails"))
    assert reading.runs == []
    assert "failed SUPERCOP's checksums" in reading.report.notes[1]
    assert "tried and did not measure: 1" in reading.report.notes[2]
    assert results(block(LINE, outcome="unknown"))[SANDY].checks.known_answers is None


def test_a_file_of_other_operations_holds_no_scalar_multiplication():
    """With CURVEBENCH_PUBLIC_SAMPLES, so does a real file of Kyber's."""
    files = [kem_block().encode()]
    if PUBLIC_SAMPLES:
        real = Path(PUBLIC_SAMPLES, "supercop", "mid-20221122-kyber768-haswell.data")
        files.append(real.read_bytes())
    for data in files:
        report = read(data).report
        assert (report.format, report.runs) == ("supercop", [])
        assert report.notes == [
            "The file holds no scalar multiplication to import.",
            "Other operations are left out: crypto_kem.",
        ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *(
            (f"cycles - 156000 156000 {bad} 156020", "sample 2 is")
            for bad in ("NaN", "Infinity", "1e999", '"156000"', "true", "-18", "0", "9" * 5000)
        ),
        ("cycles - 156000 156000 18446744073709551000", "below 10\\^12"),
        ("cycles - 40 +0-58", "sample 2 is -18"),
        ("cycles - 40 +0-", "not a list of signed offsets"),
        ("cpuid a\0b", "NUL"),
        ("cycles - 0", "the figure is 0"),
        ("cycles -", "expected `-` and a figure"),
        ("", "damaged or cut short"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_measurement_is_refused_by_its_line(line, cause):
    with pytest.raises(BadFileError, match=f"^Line 9: .*{cause}"):
        read(block(LINE, line))


def test_a_measurement_needs_an_implementation_and_a_real_date():
    with pytest.raises(BadFileError, match="Line 1: no `implementation`"):
        read(block(LINE).splitlines()[-1])
    with pytest.raises(BadFileError, match="Line 8: 20251332 is not a date"):
        read(block(LINE, date="20251332"))


def test_long_names_stay_apart_and_too_long_ones_state_the_limit():
    names = [f"{'x' * 199}{last}" for last in "ab"]
    found = results("".join(block(LINE, name=name) for name in names))
    assert [result.imported.implementation for result in found.values()] == names
    with pytest.raises(BadFileError, match=r"Line 8: .*at most 255"):
        read(block(LINE, name="x" * 10_000))


def test_bytes_that_are_no_text_in_a_compilers_message_do_no_harm():
    data = block(LINE).encode().replace(b"warning", b"\x00\xff")
    assert results(b"\n" * 4 + data)[SANDY].cycles == 102


def test_a_large_file_is_streamed_and_bounded():
    filler = kem_block() * 25_000
    data = gzip.compress((filler + block(LINE) + kem_block()).encode(), compresslevel=1)
    tracemalloc.start()
    reading = read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(filler) / 2
    assert reading.runs[0].results[0].imported.line == 250_008
    assert read(reading.body, excerpt_of=reading.report.sha256).runs == reading.runs
    with pytest.raises(BadFileError, match="more than 2 MiB when decompressed"):
        read(data, limit_mib=2)
    with pytest.raises(BadFileError, match="damaged or cut short"):
        read(data[:2000])
    with pytest.raises(BadFileError, match="Line 11: it is longer than 1 MiB"):
        read(kem_block() + "x" * (3 << 20))


@seed(9)
@SEEDED
@given(
    lines=st.lists(st.lists(st.integers(1, 10**12 - 1), min_size=1), min_size=1, max_size=4),
    encode=st.sampled_from([absolute, offsets]),
    end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_samples_come_back_exactly(lines, encode, end, encoding):
    text = block(*(f"cycles - {encode(line)}" for line in lines))
    [run] = read(text.replace("\n", end).encode(encoding)).runs
    assert (run.results[0].samples, run.results[0].imported.notes) == (lines, [])
    assert run.id == read(text).runs[0].id


@seed(9)
@settings(SEEDED, max_examples=300)
@given(place=st.integers(0, 1000), cut=st.integers(0, 30), noise=st.binary(max_size=8))
def test_a_damaged_file_is_read_or_refused_and_never_gives_a_try_figure(place, cut, noise):
    data = block(LINE).encode()
    with suppress(BadFileError):
        found = results(data[:place] + noise + data[place + cut :])
        assert all(result.cycles != 999_999 for result in found.values())

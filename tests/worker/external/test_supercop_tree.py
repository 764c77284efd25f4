"""crypto_dh and crypto_sign, and what a tree gives its implementations."""

import pytest

from curvebench.analysis.claims.verdicts import judge_all
from curvebench.analysis.observations import observe
from curvebench.core.papers import published_claims
from curvebench.record import Run
from curvebench_worker.external.folders import catalogue_with
from tests.worker.external.folders import (
    API,
    CURVE25519_CHECKSUMS,
    ED25519_CHECKSUMS,
    GOALS,
    NISTP256_DH_CHECKSUMS,
    SHA512_CHECKSUM,
    edit,
    example,
    write,
)
from tests.worker.external.test_supercop import P256, known

KEYS = (
    "#define CRYPTO_SECRETKEYBYTES {}\n#define CRYPTO_PUBLICKEYBYTES {}\n#define CRYPTO_BYTES {}\n"
)
SPIN = 'for (int i = 0; i < 3000; i++) __asm__ volatile("" : "+r"(z));'


def by_scalarmult(primitive, point_bytes):
    source = f"""
        #include "crypto_dh.h"
        #include "crypto_scalarmult_{primitive}.h"
        #include "randombytes.h"
        int crypto_dh_keypair(unsigned char *p, unsigned char *s) {{
            randombytes(s, crypto_scalarmult_{primitive}_SCALARBYTES);
            return crypto_scalarmult_{primitive}_base(p, s);
        }}
        int crypto_dh(unsigned char *k, const unsigned char *p, const unsigned char *s) {{
            return crypto_scalarmult_{primitive}(k, s, p);
        }}
    """
    return {"api.h": KEYS.format(32, point_bytes, point_bytes), "dh.c": source}


def toy_exchange(body="", draw="randombytes(s, 8);"):
    source = f"""
        #include <stdlib.h>
        #include <sys/random.h>
        #include "crypto_dh.h"
        #include "crypto_uint64.h"
        #include "randombytes.h"
        int crypto_dh(unsigned char *k, const unsigned char *p, const unsigned char *s) {{
            crypto_uint64 z = (crypto_uint64_load(s) | 1) * crypto_uint64_load(p);
            {SPIN} {body}
            crypto_uint64_store(k, z);
            return 0;
        }}
        int crypto_dh_keypair(unsigned char *p, unsigned char *s) {{
            {draw}
            return crypto_dh(p, (const unsigned char *)"the base", s);
        }}
    """
    return {"api.h": KEYS.format(8, 8, 8), "dh.c": source}


def toy_signatures(accept="crypto_uint64_load(sm + *size) == tag(sm, *size, p)"):
    """The signature follows the message, and the public key is the secret one."""
    source = f"""
        #include <string.h>
        #include "crypto_sign.h"
        #include "crypto_uint64.h"
        #include "randombytes.h"
        typedef unsigned long long length;
        static crypto_uint64 tag(const unsigned char *m, length size, const unsigned char *key) {{
            crypto_uint64 z = crypto_uint64_load(key);
            while (size--) z = z * 257 + m[size];
            {SPIN}
            return z;
        }}
        int crypto_sign_keypair(unsigned char *p, unsigned char *s) {{
            randombytes(s, 8);
            memcpy(p, s, 8);
            return tag(0, 0, s) == 1;
        }}
        int crypto_sign(unsigned char *sm, length *sm_size, const unsigned char *m, length size,
                        const unsigned char *s) {{
            crypto_uint64_store((unsigned char *)memmove(sm, m, size) + size, tag(m, size, s));
            *sm_size = size + 8;
            return 0;
        }}
        int crypto_sign_open(unsigned char *m, length *size, const unsigned char *sm,
                             length sm_size, const unsigned char *p) {{
            *size = sm_size - 8;
            memmove(m, sm, *size);
            return {accept} ? 0 : -1;
        }}
    """
    return {"api.h": KEYS.format(8, 8, 8), "sign.c": source}


def sha512(folder, body=""):
    source = f"""
        #include "crypto_hash.h"
        #include "sha512.h"
        int crypto_hash(unsigned char *digest, const unsigned char *m, unsigned long long size) {{
            sha512 hash = SHA512_START;
            {body}
            sha512_add(&hash, m, size);
            sha512_finish(&hash, digest);
            return 0;
        }}
    """
    header = example(folder.parents[2] / "scratch" / folder.name, operation="sign") / "sha512.h"
    files = {"api.h": "#define CRYPTO_BYTES 64\n", "hash.c": source, "sha512.h": header.read_text()}
    return write(folder, files | GOALS)


def ed25519_on_the_trees_hash(tree):
    folder = example(
        write(tree / "crypto_sign/ed25519", ED25519_CHECKSUMS) / "ref", operation="sign"
    )
    own = "    sha512_add(&hash, seed, 32);\n    sha512_finish(&hash, expanded);\n"
    edit(folder / "ed25519.h", own, "    crypto_hash_sha512(expanded, seed, 32);\n")
    edit(
        folder / "ed25519.h",
        '#include "sha512.h"',
        '#include "sha512.h"\n#include "crypto_hash_sha512.h"',
    )
    return folder


def test_ed25519_passes_supercops_checksums_on_the_fastest_hash_that_is_right(
    tmp_path, measure_ids
):
    hashes = write(tmp_path / "crypto_hash/sha512", SHA512_CHECKSUM)
    sha512(hashes / "ref", 'for (int z = 0; z < 300000; z++) __asm__ volatile("" : "+r"(z));')
    sha512(hashes / "quick")
    sha512(hashes / "quickest", "return 0;")
    sha512(hashes / "crashes", "__builtin_trap();")
    sha512(hashes / "unbuilt", "not C")
    results = measure_ids(ed25519_on_the_trees_hash(tmp_path))
    assert list(results) == [
        f"edwards25519.{name}.ext-ref" for name in ("keygen", "sign", "verify")
    ]
    for result in results.values():
        assert known(result) == ("ok", "vectors+checksums", "passed"), result.reason
        assert result.build.libraries == {"crypto_hash_sha512": "quick"}

    edit(hashes / "quick/hash.c", "return 0;", "return 0; /* changed */")
    [again] = measure_ids(tmp_path, "*.keygen.ext-ref").values()
    assert again.build.source_sha256 != results[again.benchmark].build.source_sha256


def test_a_subroutine_that_nothing_implements_is_named(tmp_path, measure_ids):
    sha512(write(tmp_path / "crypto_hash/sha512", SHA512_CHECKSUM) / "ref", "size /= 2;")
    [result] = measure_ids(ed25519_on_the_trees_hash(tmp_path), "*.sign.ext-ref").values()
    assert result.status == "build-failed"
    assert "No crypto_hash/sha512 of the tree works. ref: Its checksumsmall is" in result.reason


def test_nistp256_passes_its_checksums_and_is_nonconforming_for_what_it_does_not_refuse(
    tmp_path, measure_ids
):
    write(tmp_path / "crypto_scalarmult/nistp256/ssl", {"api.h": API.format(64, 32), "p.c": P256})
    write(tmp_path / "crypto_dh/nistp256", NISTP256_DH_CHECKSUMS)
    write(tmp_path / "crypto_dh/nistp256/ref", by_scalarmult("nistp256", 64))
    results = measure_ids(tmp_path / "crypto_dh")
    assert list(results) == ["p256.keygen.ext-ref", "p256.shared-secret.ext-ref"]
    for result in results.values():
        assert known(result) == ("ok", "vectors+checksums", "passed"), result.reason
        assert list(result.build.library_sha256) == ["libcrypto.so"]
    assert "'x plus the prime'" in results["p256.shared-secret.ext-ref"].checks.conformance.detail


def test_the_trees_assembly_and_integers_are_built_where_they_are_needed(tmp_path, measure_ids):
    assembly = '#include "directive.h"\n.text\nS2N_BN_SYM_VISIBILITY_DIRECTIVE({0})\n{0}: {1}\n'
    shared = {
        "s2n-bignum/include/directive.h": "#define S2N_BN_SYM_VISIBILITY_DIRECTIVE(n) .globl n\n",
        "s2n-bignum/include/s2n-bignum-c89.h": "int bignum_zero(void);\n",
        "s2n-bignum/x86/generic/any.S": assembly.format("bignum_zero", "xor %eax, %eax; ret"),
        "s2n-bignum/x86/generic/unused.S": assembly.format("bignum_other", "not assembly"),
        "cryptoint/crypto_int8.h": "extern volatile char crypto_int8_optblocker;\n",
        "cryptoint/int8_optblocker.c": "volatile char crypto_int8_optblocker = 0;\n",
    }
    primitive = write(
        write(tmp_path, shared) / "crypto_scalarmult/curve25519", CURVE25519_CHECKSUMS
    )
    generator = "int missing(void);\nint main(void) { return missing(); }\n"
    folder = example(primitive / "s2n", files={"generate.c": generator})
    edit(folder / "smult.c", "    return 0;", "    return bignum_zero() + crypto_int8_optblocker;")
    headers = '#include "x25519.h"\n#include "s2n-bignum-c89.h"\n#include "crypto_int8.h"'
    edit(folder / "smult.c", '#include "x25519.h"', headers)
    write(tmp_path / "crypto_dh/curve25519/ref", by_scalarmult("curve25519", 32))
    results = measure_ids(tmp_path, "*.scalarmult.ext-s2n", "*.shared-secret.ext-ref")
    assert [known(result) for result in results.values()] == [
        ("ok", "vectors+checksums", "passed"),
        ("ok", "vectors+round-trip", "passed"),
    ]


def test_on_a_curve_that_we_lack_a_round_trip_decides(tmp_path, measure_ids):
    fates = {
        "dh/right": (toy_exchange(), None),
        "dh/careful": (toy_exchange() | GOALS, None),
        "dh/rand": (toy_exchange(draw="for (int i = 0; i < 8; i++) s[i] = rand();"), None),
        "dh/system": (toy_exchange(draw="getrandom(s, 8, 0);"), None),
        "dh/skewed": (toy_exchange("z += s[1];"), "two parties different secrets"),
        "dh/constant": (toy_exchange("z = 7;"), "one secret for all keys"),
        "dh/overrun": (toy_exchange(draw="randombytes(s, 9);"), "keypair wrote outside its output"),
        "sign/right": (toy_signatures(), None),
        "sign/lenient": (toy_signatures("1"), "crypto_sign_open accepted a"),
        "sign/strict": (toy_signatures("0"), "did not give the message back"),
    }
    for name, (files, _) in fates.items():
        write(tmp_path / f"crypto_{name.replace('/', '/toy/')}", files)
    results = measure_ids(tmp_path)
    assert len(results) == 7 * 2 + 3 * 3
    for id_, result in results.items():
        variant = id_.partition(".ext-")[2]
        _, fault = fates[variant.replace("-", "/") if "-" in variant else f"dh/{variant}"]
        if fault:
            assert (result.status, fault in result.reason) == ("wrong", True), result.reason
        else:
            assert known(result) == ("ok", "round-trip", "passed"), result.reason
            assert result.checks.timed_calls.outcome == "unverified"
    assert results["toy.shared-secret.ext-careful"].checks.constant_time.outcome == "passed"
    assert "differ from call to call" in results["toy.keygen.ext-system"].checks.timed_calls.detail


def test_another_x25519_is_wrong_unless_its_manifest_says_so(tmp_path, measure_ids):
    for name in ("plain", "declared"):
        folder = example(tmp_path / "crypto_dh/curve25519" / name, operation="keygen")
        edit(folder / "dh.c", "= {9};", "= {4};")
    write(folder, {"curvebench.toml": "own_encoding = true"})
    declared, plain = measure_ids(tmp_path, "*.keygen.ext-*").values()
    assert known(declared) == ("ok", "round-trip", "passed")
    assert known(plain) == ("wrong", "vectors", "failed")
    assert "write own_encoding = true" in plain.reason


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"api.h": "#define JADE_BYTES 32"}, "does not define CRYPTO_SECRETKEYBYTES"),
        ({"curvebench.toml": "="}, "curvebench.toml: line 1, column 1: Invalid statement"),
        ({"checksumsmall": "short"}, "must hold 64 hexadecimal digits"),
        ({"api.h": KEYS.format(4000, 2000, 32)}, "add up to 6,032. The limit is 3,970"),
    ],
)
def test_an_unusable_folder_costs_only_itself(tmp_path, bench_for, files, reason):
    write(tmp_path / "crypto_dh/toy/good", toy_exchange())
    write(tmp_path / "crypto_dh/toy/bad", toy_exchange() | files)
    bench = bench_for(tmp_path)
    good, bad = (
        bench.offer(bench.catalogue.entries[f"toy.keygen.ext-{n}"]) for n in ("good", "bad")
    )
    assert (good.available, bad.available) == (True, False)
    assert reason in bad.reason


def test_one_command_shows_each_implementations_best_toolchain(tmp_path, curvebench):
    slow = "\n#ifdef {}\n" + SPIN * 3 + "\n#endif\n"
    write(tmp_path / "crypto_dh/toy/a", toy_exchange(slow.format("__clang__")))
    write(tmp_path / "crypto_dh/toy/b", toy_exchange("\n#ifndef __clang__\n#error\n#endif\n"))
    options = "--toolchain", "gcc", "--toolchain", "cl*g", "--budget", "0", "--output", "run.json"
    printed = curvebench("run", "--kernel-dir", "crypto_dh/toy", *options, status=1).stdout
    results = Run.model_validate_json((tmp_path / "run.json").read_bytes()).results
    assert len(results) == 8
    table = printed.partition("Each one's best toolchain")[2]
    for variant in "ab":
        [row] = (line for line in table.splitlines() if line.startswith(f"ext-{variant} "))
        own = [each for each in results if each.benchmark == f"toy.shared-secret.ext-{variant}"]
        best = min(own, key=lambda each: (each.grade != "quiet", each.cycles or 1e9))
        assert row.rpartition("(")[2].startswith(best.toolchain)
        assert row.rstrip().endswith(f"{int(best.cycles + 0.5):,}")


def test_a_tree_brings_the_code_that_the_papers_compared_with(tmp_path, curvebench):
    for place in ("gls1271/ref4", "curve2251/relic/amd64-clmul", "other/ref"):
        write(tmp_path / "crypto_dh" / place, toy_exchange())
    catalogue, theirs = catalogue_with([tmp_path]), "curve2251.shared-secret.ext-relic-amd64-clmul"
    arms = ["ted1271gls.scalarmult.gls-comba", "gls1271.shared-secret.ext-ref4"]
    assert set(catalogue.suites["authors"]) == {*arms, theirs, "curve2251.scalarmult.ladder"}
    assert set(catalogue.suites["authors"]) < set(catalogue.suites["external"])
    assert catalogue.entries[theirs].benchmark.published_as == "curve2251.scalarmult.ladder"

    curvebench("run", *arms, "--kernel-dir", ".", "--budget", "0", "--output", "run.json")
    run = Run.model_validate_json((tmp_path / "run.json").read_bytes())
    # The test must not depend on a quiet machine.
    for result in run.results:
        result.grade = "quiet"
    verdicts = {each.id: each for each in judge_all(published_claims(), observe([run]))}
    miracl, hisil = verdicts["longa-gebotys:beats-miracl"], verdicts["longa-gebotys:beats-hisil"]
    assert miracl.measured.ratio == pytest.approx(run.results[0].cycles / run.results[1].cycles)
    assert f"against Scott's own gls1271-ref4 ({arms[1]})" in miracl.scope
    assert hisil.verdict == "untested"
    assert "It needs SUPERCOP's crypto_dh/ecfp256e/v01/var" in hisil.reason

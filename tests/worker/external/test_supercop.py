"""Implementations in SUPERCOP's layout, built, verified and measured."""

import pytest

from tests.worker.external.folders import (
    API,
    CURVE25519_CHECKSUMS,
    GOALS,
    NISTP256_CHECKSUMS,
    example,
    toy_implementation,
    write,
)

# What published implementations ask of their surroundings, in one.
DEMANDING = {
    "api.h": API.format(32, 32) + '#define CRYPTO_VERSION "1.0"\n',
    "architectures": "x86\namd64\n",
    "Makefile": "all:\n\tfalse\n",
    "unused/broken.c": "This is not at the top.",
    "inc/mask.inc": ".quad 255\n",
    "old.s": ".data\nmask:\n"
    '.include "inc/mask.inc"\n'
    ".text\n.globl old_mask\nold_mask: movq mask, %rax\nret\n",
    "copy.S": """
        .text
        .globl _CRYPTO_NAMESPACE(same)
        .globl CRYPTO_NAMESPACE(same)
        .globl _CRYPTO_SHARED_NAMESPACE(also)
        _CRYPTO_NAMESPACE(same):
        CRYPTO_NAMESPACE(same):
        _CRYPTO_SHARED_NAMESPACE(also):
        mov %rdi, %rax
        ret
    """,
    "smult.c": """
        #include "crypto_declassify.h"
        #include "crypto_int8.h"
        #include "crypto_scalarmult.h"
        #include "crypto_scalarmult_curve25519_publicinputs.h"
        #include "crypto_uint32.h"
        #include "crypto_verify_32.h"
        #include "randombytes.h"
        #include "x25519.h"
        #ifndef SUPERCOP
        #error
        #endif
        long crypto_scalarmult_curve25519_amd64_nested_1_0_constbranchindex_same(long);
        long _crypto_scalarmult_curve25519_amd64_nested_1_0_constbranchindex_also(long);
        long old_mask(void);
        _Static_assert(sizeof crypto_scalarmult_VERSION == sizeof "1.0", "");
        static int select(void) {
            return crypto_scalarmult_curve25519_amd64_nested_1_0_constbranchindex_same(1) +
                   _crypto_scalarmult_curve25519_amd64_nested_1_0_constbranchindex_also(old_mask());
        }
        int CRYPTO_NAMESPACETOP(unsigned char *q, const unsigned char *n, const unsigned char *p) {
            unsigned char CRYPTO_ALIGN(32) one[crypto_scalarmult_curve25519_BYTES], other[32];
            randombytes(one, 32);
            randombytes(other, 32);
            x25519(q, n, p);
            int differs = crypto_verify_32(q, one);
            crypto_declassify(&differs, sizeof differs);
            if (differs != -1 || crypto_verify_32(one, one) || !crypto_verify_32(one, other))
                __builtin_trap();
            return select() - 256;
        }
        int crypto_scalarmult_base(unsigned char *q, const unsigned char *n) {
            static const unsigned char nine[32] = {9};
            return crypto_scalarmult_curve25519_publicinputs(q, n, nine);
        }
    """,
}

P256 = """
    #include <openssl/ec.h>
    #include <openssl/obj_mac.h>
    #include "crypto_scalarmult.h"
    int crypto_scalarmult(unsigned char *q, const unsigned char *n, const unsigned char *p) {
        static EC_GROUP *group;
        if (!group) group = EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1);
        BIGNUM *k = BN_lebin2bn(n, 32, 0), *x = BN_new(), *y = BN_new();
        EC_POINT *point = EC_POINT_dup(EC_GROUP_get0_generator(group), group);
        int ok = !p || EC_POINT_set_affine_coordinates(
            group, point, BN_lebin2bn(p, 32, x), BN_lebin2bn(p + 32, 32, y), 0);
        ok = ok && EC_POINT_mul(group, point, 0, point, k, 0) &&
             EC_POINT_get_affine_coordinates(group, point, x, y, 0);
        BN_bn2lebinpad(x, q, 32);
        BN_bn2lebinpad(y, q + 32, 32);
        BN_free(k), BN_free(x), BN_free(y), EC_POINT_free(point);
        return ok - 1;
    }
    int crypto_scalarmult_base(unsigned char *q, const unsigned char *n) {
        return crypto_scalarmult(q, n, 0);
    }
"""


def known(result):
    check = result.checks.known_answers
    return result.status, check.method, check.outcome


@pytest.mark.parametrize("toolchain", ["gcc", "clang"])
def test_an_implementation_gets_all_that_supercop_gives(tmp_path, measure, toolchain):
    primitive = write(tmp_path / "crypto_scalarmult/curve25519", CURVE25519_CHECKSUMS)
    shared = example(tmp_path / "crypto_dh/curve25519/ref")
    folder = write(primitive / "amd64/nested-1.0", DEMANDING | GOALS)
    (folder / "x25519.h").symlink_to(shared / "x25519.h")

    result = measure(folder, toolchain=toolchain)["amd64-nested-1-0"]
    assert result.status == "ok", result.reason
    assert known(result) == ("ok", "vectors+checksums", "passed")
    assert result.checks.known_answers.count == 50 + 4 * 512
    assert (result.entry.origin, result.entry.constant_time) == ("external", True)
    # Without crypto_declassify its last branch would be a leak. Valgrind lacks AVX-512.
    check = result.checks.constant_time
    assert check.outcome == "passed" or "lacks its instructions" in check.detail


def test_nistp256_is_little_endian_and_may_link_a_system_library(tmp_path, measure):
    files = {"api.h": API.format(64, 32), "p.c": P256, "curvebench.toml": 'libraries = ["openssl"]'}
    result = measure(write(tmp_path / "copied", files | NISTP256_CHECKSUMS))["copied"]
    assert result.benchmark == "p256.scalarmult.ext-copied"
    assert known(result) == ("ok", "vectors+checksums", "passed")
    assert list(result.build.library_sha256) == ["libcrypto.so"]


def test_a_checksum_alone_verifies_a_curve_that_we_lack(tmp_path, measure):
    small = {"checksumsmall": CURVE25519_CHECKSUMS["checksumsmall"]}
    example(write(tmp_path / "other", small) / "right")
    write(tmp_path / "other/wrong", toy_implementation())
    results = measure(tmp_path / "other")
    assert results["right"].benchmark == "other.scalarmult.ext-right"
    assert known(results["right"]) == ("ok", "checksums", "passed")
    assert known(results["wrong"]) == ("wrong", "checksums", "failed")
    assert f"the file of that name has {small['checksumsmall'][:64]}" in results["wrong"].reason


def test_a_wrong_guess_at_the_curve_is_never_timed(tmp_path, measure):
    folder = write(tmp_path / "x", toy_implementation() | {"api.h": API.format(32, 32)})
    result = measure(folder)["x"]
    assert known(result) == ("wrong", "vectors", "failed")
    assert 'write curve = "NAME" in its curvebench.toml' in result.reason


def test_each_implementation_of_a_primitive_meets_its_own_fate(tmp_path, measure):
    helper = "#include <string>\nlong length() { return std::string(40, 'x').size(); }"
    branch = 'if (n[0] & 2) __asm__ volatile("nop");'
    fates = {
        "cpp": (
            toy_implementation("z += length() - 40;", "long length();") | {"h.cc": helper},
            "ok",
        ),
        "leaky": (toy_implementation(branch) | GOALS, "ok"),
        "arm": (toy_implementation() | {"architectures": "aarch64 amd64x"}, "does not list amd64"),
        "rust": (toy_implementation() | {"Cargo.toml": ""}, "written in Rust"),
        "typo": (toy_implementation("z = ;"), "smult.c:8"),
        "crash": (toy_implementation("__builtin_trap();"), "Illegal instruction"),
        "refuses": (toy_implementation("return -1;"), "_base did not return 0"),
        "overrun": (toy_implementation("q[8] = 0;"), "wrote outside its output"),
        "clobber": (toy_implementation("*(char *)n |= 3;"), "wrote to an input"),
        "overlap": (toy_implementation("z += q == p;"), "its output overlapped an input"),
        "random": (toy_implementation("static int c; z += c++;"), "two results for one input"),
        "skewed": (toy_implementation("z += n[1];"), "two parties different secrets"),
    }
    for name, (files, _) in fates.items():
        write(tmp_path / "crypto_scalarmult/toy" / name, files)
    write(tmp_path / "crypto_scalarmult/toy/off", toy_implementation()).chmod(0o1755)

    results = measure(tmp_path)
    assert results.keys() == fates.keys()
    for name, (_, fate) in fates.items():
        result = results[name]
        assert result.status == "ok" if fate == "ok" else fate in result.reason, result.reason
    assert known(results["cpp"]) == ("ok", "none", "unverified")
    assert results["cpp"].checks.constant_time is None
    check = results["leaky"].checks.constant_time
    assert check.outcome == "leak" or "lacks its instructions" in check.detail


def test_the_source_hash_follows_what_was_read_and_nothing_else(tmp_path, bench_for):
    def source_hash(name, changes):
        folder = example(tmp_path / name / "curve25519/mine")
        assembly = {key: DEMANDING[key] for key in ("old.s", "inc/mask.inc")}
        bench = bench_for(write(folder, assembly | changes))
        entry = bench.catalogue.entries["curve25519.scalarmult.ext-mine"]
        return bench.build(entry, bench.toolchain("gcc-Os")).build.source_sha256

    plain = source_hash("plain", {})
    assert source_hash("with a record", {"run.json": "{}"}) == plain
    assert source_hash("changed", {"inc/mask.inc": ".quad 127\n"}) != plain

"""External kernels of the four operations: what is caught, what is timed, and what `eval` says."""

import json

import pytest

from curvebench.core.resources import KERNELS
from curvebench.errors import CurvebenchError
from curvebench_worker.external.folders import catalogue_with
from tests.worker.external.folders import edit, example, toy_kernel, write

SIGNS = "own_public_key, call->message, call->message_bytes);\n"
VERIFIES = "    return ed25519_verify("
AGREES = "    x25519(call->shared, call->secret, call->public_key);\n"
MODE = """
    static bool timed;
    __attribute__((constructor)) static void note(int count, char **words) {
        timed = count > 1 && strcmp(words[1], "measure") == 0;
    }
"""


@pytest.fixture
def changed(tmp_path, measure):
    def run(operation, old, new):
        folder = example(tmp_path / "k", "curvebench", operation=operation)
        edit(folder / "kernel.c", old, new)
        edit(folder / "kernel.c", "CB_OPERATION bool keygen(", f"{MODE} CB_OPERATION bool keygen(")
        return measure(folder)["k"]

    return run


def vectors(curve):
    return json.loads((KERNELS / f"vectors/schemes/{curve}.json").read_text())["cases"]


@pytest.mark.parametrize("layout", ["curvebench", "supercop"])
@pytest.mark.parametrize("operation", ["keygen", "shared-secret", "sign", "verify"])
def test_new_writes_a_kernel_that_passes_everything(tmp_path, measure_ids, layout, operation):
    folder = example(tmp_path / "k", layout, operation=operation)
    [result] = measure_ids(folder, f"*.{operation}.ext-k").values()
    assert result.status == "ok", result.reason
    checks = result.checks
    assert checks.known_answers.method.startswith("vectors")
    assert (checks.timed_calls.method, checks.timed_calls.outcome) == ("reference", "passed")
    assert checks.conformance is None or checks.conformance.outcome == "passed"
    assert result.entry.constant_time == (operation != "verify")
    assert operation == "verify" or checks.constant_time.outcome == "passed"


@pytest.mark.parametrize(
    ("operation", "old", "new", "reason"),
    [
        (
            "verify",
            VERIFIES,
            "return call->message_bytes == 59 || ed25519_verify(",
            "expected invalid",
        ),
        ("verify", VERIFIES, "return call->message_bytes && ed25519_verify(", "RFC 8032, test 1"),
        (
            "verify",
            VERIFIES,
            "if (timed && call->message[0] < 16) return false;" + VERIFIES,
            "refused a valid input",
        ),
        (
            "sign",
            SIGNS,
            f"{SIGNS} call->signature[9] ^= call->message_bytes == 112;",
            "of 112 bytes",
        ),
        (
            "sign",
            SIGNS,
            f"{SIGNS} call->signature[9] ^= timed && call->message[0] % 16 == 1;",
            "A timed call was wrong",
        ),
        (
            "shared-secret",
            AGREES,
            f"{AGREES} call->shared[9] ^= timed && call->secret[1] % 16 == 1;",
            "A timed call was wrong",
        ),
    ],
)
def test_a_fault_is_caught_even_if_only_timed_calls_have_it(changed, operation, old, new, reason):
    result = changed(operation, old, new)
    assert result.status == "wrong"
    assert reason in result.reason


def test_no_timed_call_meets_a_signature_that_its_process_has_seen(changed):
    refuse_repeats = """
        static uint64_t seen[4096], count;
        uint64_t own;
        memcpy(&own, call->message, 8);
        for (size_t i = 0; timed && i < count; i++)
            if (seen[i] == own) __builtin_trap();
        seen[count++ % 4096] = own;
    """
    result = changed("verify", VERIFIES, refuse_repeats + VERIFIES)
    assert result.status == "ok", result.reason
    assert result.checks.timed_calls.count > 200


def test_to_accept_an_unreduced_s_is_nonconforming_and_not_wrong(tmp_path, measure):
    folder = example(tmp_path / "k", "curvebench", operation="verify")
    edit(folder / "ed25519.h", "memcmp(s.word, signature + 32, 32) != 0 || ", "")
    result = measure(folder)["k"]
    assert (result.status, result.checks.conformance.outcome) == ("ok", "failed")
    assert "'S plus the order'" in result.checks.conformance.detail


@pytest.mark.parametrize(("part", "outcome"), [("secret", "leak"), ("message", "passed")])
def test_only_the_secret_must_not_decide_a_branch(changed, part, outcome):
    result = changed("sign", SIGNS, f'{SIGNS} if (call->{part}[3] & 4) __asm__ volatile("nop");')
    checks = result.checks
    assert (checks.constant_time.outcome, checks.taint.outcome) == (outcome, outcome)


@pytest.mark.parametrize("id_", ["p256.sign.a", "ed25519.verify.a", "curve25519.keygen.a"])
def test_a_kernel_that_has_these_words_with_its_own_vectors_keeps_working(tmp_path, measure, id_):
    curve, operation, _ = id_.split(".")
    pair = ["0300000000000000" + "0500000000000000", "0f00000000000000"]
    files = {
        "catalogue/a.toml": f'[benchmarks."{id_}"]\nsource = "a.c"\n',
        "a.c": toy_kernel(),
        f"vectors/operations/{curve}.json": json.dumps({operation: [pair]}),
    }
    result = measure(write(tmp_path / "k", files))["a"]
    assert (result.status, result.checks.known_answers.method) == ("ok", "own-vectors")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"edwards25519"', '"p521"', "No curve with a scheme matches 'p521'"),
        ('"edwards25519"', '"curve25519"', "No scheme on curve25519 has sign"),
        ("timed.sign", "timed.sing", "No operation matches 'sing'. Nearest: sign"),
        ("curves =", "curve =", "curves: Field required"),
    ],
)
def test_a_mistake_in_the_entry_is_named(tmp_path, old, new, complaint):
    folder = example(tmp_path / "k", "curvebench", operation="sign")
    edit(folder / "catalogue/kernels.toml", old, new)
    with pytest.raises(CurvebenchError, match=f"kernels.toml: .*{complaint}"):
        catalogue_with([folder])


def test_eval_answers_each_operations_line(curvebench):
    def answers(id_, *lines):
        feed = "".join(" ".join(word or "-" for word in line) + "\r\n" for line in lines)
        return curvebench("eval", id_, feed=feed).stdout.split()

    alice, first = vectors("curve25519")[0], vectors("edwards25519")[0]
    assert answers("curve25519.keygen.openssl", [alice["secret"]]) == [alice["public"]]
    lines = [alice["secret"], alice["peer"]], [alice["secret"], "00" * 32]
    assert answers("curve25519.shared-secret.nettle", *lines) == [alice["shared"], "invalid"]
    assert answers("edwards25519.sign.libsodium", [first["secret"], ""]) == [first["signature"]]

    key, long = vectors("p384")[0], "ab" * 100_000
    signed = answers("p384.sign.openssl", [key["secret"], long], ["00" * 48, long])
    assert signed[1] == "invalid"
    lines = ([key["public"], message, signed[0]] for message in (long, long + "00"))
    assert answers("p384.verify.nettle", *lines) == ["valid", "invalid"]


def test_eval_names_what_is_wrong_with_a_line(curvebench):
    feed = f"{'00' * 32}\n{'00' * 31} -\n{'00' * 32} abc\n{'00' * 32} {'00' * (2**20 + 1)}\n"
    done = curvebench("eval", "edwards25519.sign.libsodium", feed=feed, status=2)
    assert done.stdout.split() == ["invalid"] * 4
    for complaint in (
        "line 1: expected two words, SECRET_HEX MESSAGE_HEX, and found 1. Write an empty message",
        "line 2: the secret has 62 hex digits and needs 64",
        "line 3: the message has an odd number",
        "line 4: the message is over 1,048,576 bytes",
    ):
        assert complaint in done.stderr

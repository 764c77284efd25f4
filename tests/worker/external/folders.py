"""Kernel folders, written for a test."""

from curvebench_worker.commands.new import new

API = "#define CRYPTO_BYTES {}\n#define CRYPTO_SCALARBYTES {}\n"
GOALS = {"goal-constbranch": "an old log line\n", "goal-constindex": ""}

# SUPERCOP 20260330's digests, which any correct implementation gives.
CURVE25519_CHECKSUMS = {
    "checksumsmall": "a541e0997ead1f170fdfdc2bed3acf8cec8994ba57025a9cf51862afd615d53f\n",
    "checksumbig": "d45bd6e4b5fd18187efb2ebf8ce3455f30933c1b4a2aefcadf4b6923b31b86a1\n",
}
NISTP256_CHECKSUMS = {
    "checksumsmall": "cfda4d548ca408020188dcf2ff8bff990bf4a0351d86e2c159610f6cbaf953c9\n",
    "checksumbig": "b7ded32c251f2746595fa4422b4cffcf9110b89aa03b5821c21e114849d953d2\n",
}
ED25519_CHECKSUMS = {
    "checksumsmall": "6d6cae511aa24af47411243ba5bc2a84f8e827dfe80aca92ec3769061471952a\n",
    "checksumbig": "6dacbe42d112348ae7abf32ff69ac95041f2e6cd9fe91eeab9ca10dedf318812\n",
}
NISTP256_DH_CHECKSUMS = {
    "checksumsmall": "37dc65aa20a16337b7a73fba602a4470c376de9456ce6dd53e54d596cf6a27a1\n",
    "checksumbig": "f295ee195e75fb855784603705f10e74f23e4612b820ac1533a8a33bfece2816\n",
}
SHA512_CHECKSUM = {
    "checksumsmall": "8220572f58bd4730be165c9739d8d4b0fd2e0229dbe01e25b4aed23f00f23b70\n"
}


def edit(file, old, new):
    text = file.read_text()
    assert text.count(old) == 1
    file.write_text(text.replace(old, new))


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def example(folder, layout="supercop", files=None, operation="scalarmult"):
    new(folder, layout, operation)
    return write(folder, files or {})


def toy_implementation(body="", top=""):
    """Multiplication modulo 2^64 in SUPERCOP's layout. `body` may disturb q, n, p or z."""
    source = f"""
        #include "crypto_scalarmult.h"
        #include "crypto_uint64.h"
        {top}
        int crypto_scalarmult(unsigned char *q, const unsigned char *n, const unsigned char *p) {{
            crypto_uint64 z = (crypto_uint64_load(n) | 1) * crypto_uint64_load(p);
            for (int i = 0; i < 3000; i++) __asm__ volatile("" : "+r"(z));
            {body}
            crypto_uint64_store(q, z);
            return 0;
        }}
        int crypto_scalarmult_base(unsigned char *q, const unsigned char *n) {{
            return crypto_scalarmult(q, n, (const unsigned char *)"the base");
        }}
    """
    return {"api.h": API.format(8, 8), "smult.c": source}


def toy_kernel(top="", start="", product="scalar * point"):
    """The same in our layout."""
    return f"""
        #include <string.h>
        #include "harness/kernel.h"
        {top}
        static uint64_t scalar, point, product;
        static const char *start(void) {{ {start}; return NULL; }}
        static bool load(size_t lane, const uint8_t *input) {{
            memcpy(&scalar, input, 8); memcpy(&point, input + 8, 8); scalar |= 1;
            return true;
        }}
        static void run(size_t repeats) {{
            product = {product};
            for (int i = 0; i < 3000; i++) __asm__ volatile("" : "+r"(product));
        }}
        static bool store(size_t lane, uint8_t *output) {{
            memcpy(output, &product, 8);
            return true;
        }}
        const cb_kernel cb_this_kernel = {{.fresh_bytes = 8, .carried_bytes = 8, .output_bytes = 8,
            .start = start, .load = load, .run = run, .store = store}};
    """


def toy_folder(folder, source=None, keys='first_point = "0300000000000000"', files=None):
    entry = f'[benchmarks."toy.scalarmult.a"]\nsource = "a.c"\n{keys}\n'
    return write(folder, {"catalogue/a.toml": entry, "a.c": source or toy_kernel()} | (files or {}))

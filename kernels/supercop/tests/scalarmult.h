/* It also prints the last round's input and product. */
#pragma once

#include "supercop/tests/binary_call.h"

enum { SCALAR_BYTES = crypto_scalarmult_SCALARBYTES, POINT_BYTES = crypto_scalarmult_BYTES };

static uint8_t a[SCALAR_BYTES], b[SCALAR_BYTES], public_a[POINT_BYTES], public_b[POINT_BYTES];
static uint8_t shared_a[POINT_BYTES], shared_b[POINT_BYTES];

static int multiply_base(unsigned char *product, const unsigned char *scalar,
                         const unsigned char *unused) {
    (void)unused;
    return crypto_scalarmult_base(product, scalar);
}

static void test(uint64_t rounds, size_t longest) {
    static const binary_call BASE = {
        "crypto_scalarmult_base", multiply_base, {POINT_BYTES, SCALAR_BYTES, 0}};
    static const binary_call ANY = {
        "crypto_scalarmult", crypto_scalarmult, {POINT_BYTES, SCALAR_BYTES, POINT_BYTES}};
    (void)longest;
    for (uint64_t round = 0; round < rounds; round++) {
        draw_input(a, SCALAR_BYTES);
        draw_input(b, SCALAR_BYTES);
        try_call(&BASE, public_a, a, NULL, round);
        try_call(&BASE, public_b, b, NULL, round);
        try_call(&ANY, shared_a, a, public_b, round);
        try_call(&ANY, shared_b, b, public_a, round);
        require(memcmp(shared_a, shared_b, POINT_BYTES) == 0, ANY.name,
                "gave the two parties different secrets.");
    }
    print_fact("scalar", a, SCALAR_BYTES);
    print_fact("point", public_b, POINT_BYTES);
    print_fact("product", shared_a, POINT_BYTES);
}

static void typical_call(void) {
    memset(a, 0x5a, SCALAR_BYTES);
    crypto_scalarmult_base(public_a, a);
    crypto_scalarmult(shared_a, a, public_a);
}

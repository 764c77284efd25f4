/* Inversion by GMP's extended Euclidean algorithm, and square roots. Variable time. */
#pragma once

#include <gmp.h>

#include "field/fp25519/radix51.h"
#include "harness/kernel.h"

static const fe FE_SQRT_MINUS_ONE = {
    .limb = {0x61b274a0ea0b0, 0xd5a5fc8f189d, 0x7ef5e9cbd0c60, 0x78595a6804c9e, 0x2b8324804fc1d}};

static inline const char *report_gmp(void) {
    cb_report_library("gmp", gmp_version);
    return NULL;
}

/* The inverse of 0 is 0. */
CB_OUT_OF_LINE void fe_invert_var(fe *r, const fe *a) {
    /* GMP wants the first operand to be the larger, and destroys both, with a word to spare. */
    mp_limb_t u[FE_WORDS + 1], v[FE_WORDS + 1], gcd[FE_WORDS], cofactor[FE_WORDS + 1];
    mp_size_t signed_size;
    fe_to_words(u, a);
    mpn_add_n(u, u, FE_MODULUS, FE_WORDS);
    mpn_copyi(v, FE_MODULUS, FE_WORDS);
    mpn_gcdext(gcd, cofactor, &signed_size, u, FE_WORDS, v, FE_WORDS);
    for (mp_size_t i = signed_size < 0 ? -signed_size : signed_size; i < FE_WORDS; i++)
        cofactor[i] = 0;
    fe_from_words(r, cofactor);
    if (signed_size < 0)
        fe_negate(r, r);
}

/* One of the two r with a r^2 = 1, for a nonzero square a. r may not alias a. */
CB_OUT_OF_LINE void fe_inverse_sqrt_var(fe *r, const fe *a) {
    fe unused, sign;
    fe_power_250_ones(r, &unused, a);
    fe_sqr_then_mul(r, r, 2, a); /* a^((p - 5) / 8) */
    fe_sqr_then_mul(&sign, r, 1, a);
    if (!fe_equal_var(&sign, &FE_ONE))
        fe_sqr_then_mul(r, r, 0, &FE_SQRT_MINUS_ONE);
}

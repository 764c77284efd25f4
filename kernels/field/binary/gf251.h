/* GF(2^251), modulo z^251 + z^7 + z^4 + z^2 + 1. */
#pragma once

#define FE_BITS 251
#include "field/binary/products.h"

/* Each word times z^7 + z^4 + z^2 + 1, without the bits that leave it. */
CB_INLINE __m128i times_tail(__m128i a) {
    return a ^ words_up(a, 2) ^ words_up(a, 4) ^ words_up(a, 7);
}

/* The bits that leave each word when it is multiplied by z^256 = z^12 + z^9 + z^7 + z^5. */
CB_INLINE __m128i fold_overflow(__m128i a) {
    return words_down(a, 52) ^ words_down(a, 55) ^ words_down(a, 57) ^ words_down(a, 59);
}

/* Folds the two upper digits, then the six bits that this leaves from z^251 up. */
CB_INLINE void fe_reduce(fe *r, const fe_wide *wide) {
    const __m128i *c = wide->digit;
    const __m128i over2 = fold_overflow(c[2]), over3 = fold_overflow(c[3]);
    const __m128i c1 = c[1] ^ words_up(times_tail(c[3]), 5) ^ straddle(over2, over3);
    const __m128i top = high_to_low(words_down(c1, 59) ^ words_up(over3, 5));
    r->digit[0] = c[0] ^ low_to_high(over2) ^ times_tail(words_up(c[2], 5) ^ top);
    r->digit[1] = c1 & digit_of(UINT64_MAX, UINT64_MAX >> 5);
}

/* This modulus gives sqrt(z) no short form, so a square root costs a multiplication. */
static fe root_of_z;

static inline void fe_root_start(void) {
    fe_monomial(&root_of_z, 1);
    fe_sqr_n(&root_of_z, &root_of_z, FE_BITS - 1);
}

static const unsigned FE_CHAIN[] = {1, 2, 4, 5, 10, 20, 25, 50, 100, 200, 250};
#include "field/binary/field.h"

/* The trace is the sum of coefficients 0, 247 and 249. */
CB_INLINE fe_mask fe_trace_mask(const fe *a) {
    const __m128i upper =
        _mm_shuffle_epi32(words_up(a->digit[1], 8) ^ words_up(a->digit[1], 6), 255);
    return _mm_srai_epi32(upper ^ _mm_shuffle_epi32(words_up(a->digit[0], 31), 0), 31);
}

CB_INLINE void fe_join_root(fe *r, const __m128i even[1], const __m128i odd[1]) {
    fe_mul(r, &(fe){{odd[0]}}, &root_of_z);
    r->digit[0] ^= even[0];
}

/* Bytes and scalars for the tuned kernels, whose affine points are plain words. */
#pragma once

#include "curve/parameters.h"
#include "field/integers/divsteps_fixed.h"

CB_NEEDS(affine_is_on_curve_var, "formulas whose `affine` is two arrays of words");

enum { SCALAR_BYTES = FE_BYTES, SCALAR_WORDS = FE_WORDS, SCALAR_BITS = ORDER_BITS };
enum { POINT_BYTES = 2 * FE_BYTES };

static inline bool affine_decode_var(affine *r, const uint8_t *bytes) {
    words_from_bytes(r->x, bytes, FE_BYTES);
    words_from_bytes(r->y, bytes + FE_BYTES, FE_BYTES);
    return words_less_var(r->x, FE_MODULUS, FE_WORDS) &&
           words_less_var(r->y, FE_MODULUS, FE_WORDS) && affine_is_on_curve_var(r);
}

static inline void affine_encode_var(uint8_t *bytes, const affine *p) {
    words_to_bytes(bytes, p->x, FE_BYTES);
    words_to_bytes(bytes + FE_BYTES, p->y, FE_BYTES);
}

/* In constant time. curve13318 ignores bit 255 instead. */
static inline void scalar_reduce(uint64_t scalar[SCALAR_WORDS]) {
#ifndef CURVE_13318
    const signed62 order = signed62_from_words((const uint64_t[FE_WORDS]){WORDS_OF_ORDER});
    signed62_reduce(scalar, signed62_from_words(scalar), &order, 8 * FE_BYTES - ORDER_BITS + 1);
#else
    scalar[SCALAR_WORDS - 1] &= INT64_MAX;
#endif
}

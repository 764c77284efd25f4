/* y^2 = x^3 - 3 x + 13318 modulo 2^255 - 19, of prime order a little above 2^255. Affine points are
 * in radix 2^51, whichever field the formulas use. */
#pragma once

#define CURVE_13318 1
#include "curve/order.h"
#include "field/fp25519/radix51.h"
#undef fe_times3 /* See compat/names.h. */

enum { CURVE_B = 13318, SCALAR_BYTES = 32, SCALAR_WORDS = 4, SCALAR_BITS = 255 };

typedef struct {
    fe x, y;
} affine;

static const affine AFFINE_IDENTITY = {.x = {.limb = {0}}, .y = {.limb = {0}}};
static const fe CURVE_COEFFICIENT = {.limb = {CURVE_B}};

static inline bool affine_is_on_curve_var(const affine *p, const fe *b) {
    fe left, right;
    fe_sqr(&right, &p->x);
    fe_sub(&right, &right, &(fe){.limb = {3}});
    fe_mul(&right, &right, &p->x);
    fe_add(&right, &right, b);
    fe_sqr(&left, &p->y);
    return fe_equal_var(&left, &right);
}

/* The inverse of 0 is 0, so the identity comes out as (0, 0). */
static inline void affine_from_homogeneous(affine *r, const fe *x, const fe *y, const fe *z) {
    fe inverse;
    fe_invert(&inverse, z);
    fe_mul(&r->x, x, &inverse);
    fe_mul(&r->y, y, &inverse);
}

/* For a secret result, which Sprenkels encodes in the timed part. */
static inline void affine_encode(uint8_t *bytes, const affine *p) {
    fe_encode(bytes, &p->x);
    fe_encode(bytes + FE_BYTES, &p->y);
}

/* Ignores bit 255. */
static inline void scalar_decode(uint64_t scalar[SCALAR_WORDS], const uint8_t *bytes) {
    words_from_bytes(scalar, bytes, SCALAR_BYTES);
    scalar[SCALAR_WORDS - 1] &= INT64_MAX;
}

/* One of the Weierstrass curves of curve/parameters.h. Affine points are outside the Montgomery
 * domain. */
#pragma once

#include "curve/parameters.h"
#include "formula/complete_schedule.h"

/* On all of these curves the order is as long as the prime. */
enum { SCALAR_BITS = FE_BITS, SCALAR_BYTES = FE_BYTES, SCALAR_WORDS = FE_WORDS };

typedef struct {
    fe x, y;
} affine;

static const affine AFFINE_IDENTITY = {.x = {{0}}, .y = {{0}}};
static const fe CURVE_A = {{WORDS_OF_A}}, CURVE_COEFFICIENT = {{WORDS_OF_B}};

static const char *curve_start(void) {
    formulas_start(&(fe){{WORDS_OF_P}}, &CURVE_A, &CURVE_COEFFICIENT);
    return NULL;
}

/* A product of one factor inside the Montgomery domain and one outside it is outside it. */
static inline bool affine_is_on_curve_var(const affine *p, const fe *b) {
    fe x, left, right;
    fe_to_montgomery(&x, &p->x);
    fe_mul(&right, &x, &p->x);
    fe_add(&right, &right, &CURVE_A);
    fe_mul(&right, &right, &x);
    fe_add(&right, &right, b);
    fe_to_montgomery(&left, &p->y);
    fe_mul(&left, &left, &p->y);
    return fe_equal_var(&left, &right);
}

#include "curve/encoding.h"

/* Branches on whether p is the identity. */
static inline void projective_from_affine_var(projective *r, const affine *p) {
    const bool is_identity = affine_is_identity_var(p);
    operand_from_plain(&r->x, &p->x);
    operand_from_plain(&r->y, is_identity ? &FE_PLAIN_ONE : &p->y);
    operand_from_plain(&r->z, is_identity ? &FE_ZERO : &FE_PLAIN_ONE);
}

/* The inverse of 0 is 0, so the identity comes out as (0, 0). */
static inline void affine_from_projective(affine *r, const projective *p) {
    fe inverse;
    operand_to_fe(&inverse, &p->z);
    operand_to_fe(&r->x, &p->x);
    operand_to_fe(&r->y, &p->y);
    fe_invert_to_plain(&inverse, &inverse);
    fe_mul(&r->x, &r->x, &inverse);
    fe_mul(&r->y, &r->y, &inverse);
}

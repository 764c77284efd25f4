/* Affine points of y^2 + x y = x^3 + a x^2 + b. */
#pragma once

#include "field/common.h"

CB_NEEDS(FE_DIGITS, "a field of field/binary/");
CB_NEEDS(CURVE_A, "the curve's a, 0 or 1");

typedef struct {
    fe x, y;
} affine;

/* (0, 0) is on no such curve, since b is not 0. */
static const affine AFFINE_IDENTITY = {0};

CB_INLINE void affine_negate(affine *p) {
    fe_add(&p->y, &p->y, &p->x);
}

CB_OUT_OF_LINE bool affine_is_on_curve_var(const affine *p, const fe *b) {
    fe left, right, t;
    fe_add(&t, &p->y, &p->x);
    fe_mul(&left, &t, &p->y);
    fe_add(&t, &p->x, CURVE_A ? &FE_ONE : &FE_ZERO);
    fe_sqr(&right, &p->x);
    fe_mul(&right, &right, &t);
    fe_add(&right, &right, b);
    return fe_equal_var(&left, &right);
}

/* Inverts `count` elements, at least one, with one inversion and 3 (count - 1) products. If any is
 * 0, all inverses are. The arrays must not overlap. */
CB_OUT_OF_LINE void fe_invert_many_var(fe *inverses, const fe *values, size_t count) {
    inverses[0] = values[0];
    for (size_t i = 1; i < count; i++)
        fe_mul(&inverses[i], &inverses[i - 1], &values[i]);
    fe rest;
    fe_invert_var(&rest, &inverses[count - 1]);
    for (size_t i = count - 1; i > 0; i--) {
        fe_mul(&inverses[i], &inverses[i - 1], &rest);
        fe_mul(&rest, &rest, &values[i]);
    }
    inverses[0] = rest;
}

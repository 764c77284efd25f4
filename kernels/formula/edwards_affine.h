/* Affine points of -mu x^2 + y^2 = 1 + d x^2 y^2. The field gives mu. */
#pragma once

#include "field/common.h"

CB_NEEDS(FE_BYTES, "a field with loose sums and `fe_twisted`");

typedef struct {
    fe x, y;
} affine;

static const affine AFFINE_IDENTITY = {.y = {.word = {1}}};

static inline bool affine_is_on_curve_var(const affine *p, const fe *d) {
    fe xx, yy, left, right;
    fe_sqr(&xx, &p->x);
    fe_sqr(&yy, &p->y);
    fe_sub(&left, &yy, fe_twisted(&left, &xx));
    fe_sub(&left, &left, &FE_ONE);
    fe_mul(&right, &xx, &yy);
    fe_mul(&right, &right, d);
    return fe_equal_var(&left, &right);
}

/* Points of y^2 = x^3 - 3 mu^2 x + b. The field gives mu. All coordinates are reduced. */
#pragma once

#include "field/common.h"

CB_NEEDS(FE_BYTES, "a field with loose sums and `fe_twisted`");

typedef struct {
    fe x, y;
} affine;

typedef struct {
    fe x, y, z;
    fe zz; /* Z^2, which the merged operations hand on to each other */
} projective;

/* (0, 0) is on no curve with b != 0. */
static const affine AFFINE_IDENTITY = {.x = {.word = {0}}};

static inline bool affine_is_on_curve_var(const affine *p, const fe *b) {
    fe left, right, once, twice;
    const fe *mu_mu_x = fe_twisted(&twice, fe_twisted(&once, &p->x));
    fe_sqr(&left, &p->y);
    fe_sub(&left, &left, b);
    fe_sqr(&right, &p->x);
    fe_mul(&right, &right, &p->x);
    fe_sub_twice(&right, &right, mu_mu_x);
    fe_sub(&right, &right, mu_mu_x);
    return fe_equal_var(&left, &right);
}

static inline void affine_negate(affine *p) {
    fe_negate(&p->y, &p->y);
}

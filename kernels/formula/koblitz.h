/* The Frobenius map tau(x, y) = (x^2, y^2) on y^2 + x y = x^3 + 1, where tau^2 = -tau - 2. */
#pragma once

#include "field/common.h"

CB_NEEDS(FE_DIGITS, "a field of field/binary/");

#define CURVE_A 0
#define CURVE_B_IS_ONE
static const fe CURVE_COEFFICIENT = {{{1, 0}}};

#include "formula/lopez_dahab.h"

#ifdef __AVX2__
#include "field/binary/pair_frobenius.h"
#else
typedef struct {
    fe first, second;
} fe_pair;

CB_INLINE void pair_from_elements(fe_pair *r, const fe *a, const fe *b) {
    *r = (fe_pair){*a, *b};
}

CB_INLINE void pair_to_elements(fe *a, fe *b, const fe_pair *pair) {
    *a = pair->first, *b = pair->second;
}

CB_INLINE void pair_sqr(fe_pair *r, const fe_pair *a) {
    fe_sqr(&r->first, &a->first);
    fe_sqr(&r->second, &a->second);
}

CB_INLINE void pair_sqrt(fe_pair *r, const fe_pair *a) {
    fe_sqrt(&r->first, &a->first);
    fe_sqrt(&r->second, &a->second);
}
#endif

CB_OUT_OF_LINE void affine_frobenius(affine *p, unsigned times) {
    fe_pair xy;
    pair_from_elements(&xy, &p->x, &p->y);
    while (times--)
        pair_sqr(&xy, &xy);
    pair_to_elements(&p->x, &p->y, &xy);
}

/* All coordinates go through one loop, so that their chains of operations overlap. */
CB_INLINE void point_map(projective *p, unsigned times, bool inverse) {
    fe_pair xy;
    fe z = p->z;
    pair_from_elements(&xy, &p->x, &p->y);
    while (times--) {
        if (inverse) {
            fe_sqrt(&z, &z);
            pair_sqrt(&xy, &xy);
        } else {
            fe_sqr(&z, &z);
            pair_sqr(&xy, &xy);
        }
    }
    p->z = z;
    pair_to_elements(&p->x, &p->y, &xy);
}

CB_OUT_OF_LINE void point_frobenius(projective *p, unsigned times) {
    point_map(p, times, false);
}

CB_OUT_OF_LINE void point_inverse_frobenius(projective *p, unsigned times) {
    point_map(p, times, true);
}

CB_OUT_OF_LINE void point_negate(projective *p) {
    fe xz;
    fe_mul(&xz, &p->x, &p->z);
    fe_add(&p->y, &p->y, &xz);
}

/* r = p + q, given 1 / (x_p + x_q). 2M + S. r may not alias p or q. */
CB_OUT_OF_LINE void affine_add_by_inverse(affine *r, const affine *p, const affine *q,
                                          const fe *inverse) {
    fe slope, t;
    fe_add(&t, &p->y, &q->y);
    fe_mul(&slope, &t, inverse);
    fe_sqr(&t, &slope);
    fe_add(&t, &t, &slope);
    fe_add(&t, &t, &q->x); /* x_r + x_p */
    fe_add(&r->x, &t, &p->x);
    fe_mul(&t, &t, &slope);
    fe_add(&t, &t, &r->x);
    fe_add(&r->y, &t, &p->y);
}

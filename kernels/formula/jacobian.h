/* y^2 = x^3 - 3 mu^2 x + b in Jacobian coordinates, with the halving doubling and the
 * doubling-addition of Longa and Gebotys, appendices A and B. */
#pragma once

/* Each schedule defines:
 * - double_step: p = 2 p in 4M + 4S, with (beta, yyyy) the old point over the new Z;
 * - point_double: `count` doublings, at least one;
 * - double_add_step: p = (p + q) + p in 13M + 5S, for q = (x, y) over a Z that p's coordinates
 *   (u1, s1) and `z` already include. The first sum comes with p over the same Z, and its Y is
 *   never needed. Wrong if q is p, -p or -2 p. */
#ifdef UNSCHEDULED
#include "formula/jacobian_unscheduled.h"
#else
#include "formula/jacobian_scheduled.h"
#endif

/* p = p + (x, y) for two points over the same Z, leaving (x, y) over the new Z; 5M + 2S. */
CB_INLINE void add_same_z(projective *p, fe *x, fe *y) {
    fe h, r, hh, w, t;
    fe_sub(&h, &p->x, x);
    fe_sub(&r, &p->y, y);
    fe_sqr(&hh, &h);
    fe_sqr(&t, &r);
    fe_mul(&p->z, &p->z, &h);
    fe_mul(x, x, &hh);
    fe_mul(&w, &p->x, &hh);
    fe_sub(&t, &t, x);
    fe_sub(&p->x, &t, &w);
    fe_sub(&w, &w, x);
    fe_sub(&t, x, &p->x);
    fe_mul(y, y, &w);
    fe_mul(&t, &r, &t);
    fe_sub(&p->y, &t, y);
}

CB_INLINE void affine_from_inverse_z(affine *r, const fe *x, const fe *y, const fe *inverse) {
    fe power;
    fe_sqr(&power, inverse);
    fe_mul(&r->x, x, &power);
    fe_mul(&power, &power, inverse);
    fe_mul(&r->y, y, &power);
}

static inline void affine_from_projective_var(affine *r, const projective *p) {
    fe inverse;
    fe_invert_var(&inverse, &p->z);
    affine_from_inverse_z(r, &p->x, &p->y, &inverse);
}

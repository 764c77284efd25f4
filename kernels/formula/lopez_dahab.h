/* López-Dahab coordinates: x = X / Z and y = Y / Z^2, with Z = 0 for the identity. The additions
 * branch to handle the identity and equal or opposite operands, but an affine operand must not be
 * the identity. CURVE_B_IS_ONE saves a product. */
#pragma once

#include "formula/binary_affine.h"

CB_NEEDS(CURVE_COEFFICIENT, "the curve's b as an element");

typedef struct {
    fe x, y, z;
} projective;

static const projective PROJECTIVE_IDENTITY = {0};

CB_INLINE void projective_from_affine(projective *r, const affine *p) {
    r->x = p->x, r->y = p->y, r->z = FE_ONE;
}

/* p = 2 p. 4M + 5S, or 3M + 5S if b is 1. */
CB_OUT_OF_LINE void point_double(projective *p) {
    fe xx, zz, bz4, t;
    fe_wide sum;
    fe_sqr(&zz, &p->z);
    fe_sqr(&xx, &p->x);
    fe_sqr(&bz4, &zz);
    fe_mul(&p->z, &xx, &zz); /* Z = X^2 Z^2 */
#ifndef CURVE_B_IS_ONE
    fe_mul(&bz4, &bz4, &CURVE_COEFFICIENT);
#endif
    fe_sqr(&xx, &xx);
    fe_sqr(&t, &p->y);
    fe_add(&p->x, &xx, &bz4); /* X = X^4 + b Z^4 */
    fe_add(&t, &t, &bz4);
    if (CURVE_A)
        fe_add(&t, &t, &p->z);
    fe_mul_wide(&sum, &bz4, &p->z);
    fe_mul_add_wide(&p->y, &p->x, &t, &sum); /* Y = b Z^4 Z' + X' (a Z' + Y^2 + b Z^4) */
}

/* The start of both mixed additions: dx = X + x Z and dy = Y + y Z^2. Returns false if the case was
 * exceptional, and then p is the sum already. */
CB_INLINE bool mixed_differences_var(fe *dx, fe *dy, projective *p, const affine *q) {
    if (__builtin_expect(fe_is_zero(&p->z), 0)) {
        projective_from_affine(p, q);
        return false;
    }
    fe_sqr(dy, &p->z);
    fe_mul(dx, &q->x, &p->z);
    fe_mul(dy, dy, &q->y);
    fe_add(dx, dx, &p->x);
    fe_add(dy, dy, &p->y);
    if (__builtin_expect(!fe_is_zero(dx), 1))
        return true;
    if (fe_is_zero(dy))
        point_double(p);
    else
        *p = PROJECTIVE_IDENTITY;
    return false;
}

/* p = p + q by the López-Dahab formula, which reduces every product. 8M + 5S. */
CB_OUT_OF_LINE void point_add_mixed_lopez_dahab_var(projective *p, const affine *q) {
    fe dx, dy, c, e, t, u;
    if (!mixed_differences_var(&dx, &dy, p, q))
        return;
    fe_mul(&c, &dx, &p->z);
    fe_sqr(&t, &dx);
    fe_sqr(&u, &dy);
    fe_add(&t, &t, &dy);
    if (CURVE_A)
        fe_add(&t, &t, &c);
    fe_sqr(&p->z, &c); /* Z = C^2, where C = dx Z */
    fe_mul(&t, &t, &c);
    fe_mul(&e, &dy, &c);
    fe_add(&p->x, &t, &u); /* X = dy^2 + C (dy + dx^2 + a C) */
    fe_add(&e, &e, &p->z);
    fe_sqr(&u, &p->z);
    fe_mul(&t, &q->x, &p->z);
    fe_add(&c, &q->x, &q->y);
    fe_mul(&u, &u, &c);
    fe_add(&t, &t, &p->x);
    fe_mul(&t, &t, &e);
    fe_add(&p->y, &t, &u); /* Y = (x Z' + X') (dy C + Z') + (x + y) Z'^2 */
}

/* p = p + q by Kim and Kim's formula. 8M + 5S, with two reductions fewer. */
CB_OUT_OF_LINE void point_add_mixed_var(projective *p, const affine *q) {
    fe dx, dy, c, d, t, u;
    fe_wide sum;
    if (!mixed_differences_var(&dx, &dy, p, q))
        return;
    fe_mul(&c, &dx, &p->z);
    fe_sqr(&t, &dx);
    fe_sqr_wide(&sum, &dy);
    fe_sqr(&p->z, &c); /* Z = C^2, where C = dx Z */
    fe_mul_add_wide(&t, &t, &c, &sum);
    fe_add(&d, &dy, &c);
    fe_mul(&d, &d, &c); /* D = C (dy + C) */
    if (!CURVE_A)
        fe_add(&t, &t, &p->z);
    fe_add(&p->x, &t, &d); /* X = dy^2 + C dx^2 + D + (a + 1) Z' */
    fe_sqr(&u, &p->z);
    fe_mul(&t, &q->x, &p->z);
    fe_add(&c, &q->x, &q->y);
    fe_mul_wide(&sum, &u, &c);
    fe_add(&t, &t, &p->x);
    fe_mul_add_wide(&p->y, &t, &d, &sum); /* Y = (x Z' + X') D + (x + y) Z'^2 */
}

/* p = p + q. 13M + 4S. */
CB_OUT_OF_LINE void point_add_var(projective *p, const projective *q) {
    if (fe_is_zero(&q->z))
        return;
    if (fe_is_zero(&p->z)) {
        *p = *q;
        return;
    }
    fe x1, x2, y1, y2, dx, dy, xx1, xx2, f, t;
    fe_wide sum;
    fe_sqr(&y1, &q->z);
    fe_sqr(&y2, &p->z);
    fe_mul(&x1, &p->x, &q->z); /* both points over the denominator Z1 Z2 */
    fe_mul(&x2, &q->x, &p->z);
    fe_mul(&y1, &y1, &p->y);
    fe_mul(&y2, &y2, &q->y);
    fe_add(&dx, &x1, &x2);
    fe_add(&dy, &y1, &y2);
    if (__builtin_expect(fe_is_zero(&dx), 0)) {
        if (fe_is_zero(&dy))
            point_double(p);
        else
            *p = PROJECTIVE_IDENTITY;
        return;
    }
    fe_sqr(&xx1, &x1);
    fe_sqr(&xx2, &x2);
    fe_mul(&t, &p->z, &q->z);
    fe_mul(&dy, &dy, &dx); /* J = dx dy */
    fe_add(&f, &xx1, &xx2);
    fe_mul(&p->z, &t, &f); /* Z = dx^2 Z1 Z2 */
    fe_add(&xx2, &xx2, &y2);
    fe_add(&xx1, &xx1, &y1);
    fe_mul_wide(&sum, &x1, &xx2);
    fe_mul_add_wide(&p->x, &x2, &xx1, &sum); /* X = x1 (x2^2 + y2) + x2 (x1^2 + y1) */
    fe_mul_wide(&sum, &x1, &dy);
    fe_mul_add_wide(&t, &f, &y1, &sum);
    fe_add(&dy, &dy, &p->z);
    fe_mul_wide(&sum, &dy, &p->x);
    fe_mul_add_wide(&p->y, &t, &f, &sum); /* Y = (x1 J + dx^2 y1) dx^2 + (J + Z') X' */
}

/* The inverse of 0 is 0, so the identity comes out as AFFINE_IDENTITY. */
CB_OUT_OF_LINE void affine_from_projective_var(affine *r, const projective *p) {
    fe inverse, squared;
    fe_invert_var(&inverse, &p->z);
    fe_sqr(&squared, &inverse);
    fe_mul(&r->x, &p->x, &inverse);
    fe_mul(&r->y, &p->y, &squared);
}

/* The complete formulas of Renes, Costello and Batina for a = -3 and a small CURVE_B, one product
 * at a time (Sprenkels, appendix C). Constant time. Magnitudes are in brackets. */
#pragma once

#include "curve/encoding.h"
#include "field/fp25519/radix51.h"

CB_NEEDS(CURVE_B, "the curve's b as a small integer");

typedef struct {
    _Alignas(16) fe x; /* [3] */
    fe y, z;           /* [2] */
} point;

static const point POINT_IDENTITY = {.y = {.limb = {1}}};

#include "formula/point_scan.h"

/* From xx = X1 X2, zz = Z1 Z2 and xz = X1 Z2 + X2 Z1 [4], what doubling and addition both need. */
typedef struct {
    fe minus, plus; /* yy -+ 3 (xz - b zz) [3] */
    fe cross;       /* 3 (b xz - xx - 3 zz) [1] */
    fe slope;       /* 3 xx - 3 zz [7] */
} shared_terms;

CB_INLINE void terms_from_products(shared_terms *r, const fe *xx, const fe *yy, const fe *zz,
                                   const fe *xz) {
    fe t, u, zz3;
    fe_mul_small(&t, zz, CURVE_B);
    fe_sub(&t, xz, &t);
    fe_times3(&t, &t);
    fe_carry(&t, &t);
    fe_sub(&r->minus, yy, &t);
    fe_add(&r->plus, yy, &t);

    fe_times3(&zz3, zz);
    fe_add(&u, &zz3, xx);
    fe_mul_small(&t, xz, CURVE_B);
    fe_sub_bounded(&t, &t, &u, 4);
    fe_times3(&t, &t);
    fe_carry(&r->cross, &t);

    fe_times3(&t, xx);
    fe_sub_bounded(&r->slope, &t, &zz3, 3);
}

/* X3 = xy plus - yz cross, and Y3 = plus minus + slope cross. */
CB_INLINE void finish_x_and_y(point *r, const shared_terms *terms, const fe *xy, const fe *yz) {
    fe t, u;
    fe_mul(&t, xy, &terms->plus);
    fe_mul(&u, yz, &terms->cross);
    fe_sub(&r->x, &t, &u);
    fe_mul(&t, &terms->plus, &terms->minus);
    fe_mul(&u, &terms->slope, &terms->cross);
    fe_add(&r->y, &t, &u);
}

/* 8M + 3S + 2m. r may alias p. */
CB_OUT_OF_LINE void point_double(point *r, const point *p) {
    fe xx, yy, zz, xy, xz, yz, twice;
    shared_terms terms;
    fe_sqr(&zz, &p->z);
    fe_add(&twice, &p->z, &p->z);
    fe_mul(&xz, &p->x, &twice);
    fe_sqr(&xx, &p->x);
    fe_sqr(&yy, &p->y);
    fe_mul(&yz, &p->y, &twice);
    fe_add(&twice, &p->y, &p->y);
    fe_mul(&xy, &p->x, &twice);
    terms_from_products(&terms, &xx, &yy, &zz, &xz);
    fe_add(&twice, &yz, &yz);
    fe_add(&yy, &yy, &yy);
    fe_mul(&r->z, &twice, &yy);
    finish_x_and_y(r, &terms, &xy, &yz);
}

/* r = a1 b2 + a2 b1 [4], given aa = a1 a2 and bb = b1 b2. */
CB_INLINE void mixed_product(fe *r, const fe *a1, const fe *b1, const fe *a2, const fe *b2,
                             const fe *aa, const fe *bb) {
    fe t, u;
    fe_add(&t, a1, b1);
    fe_add(&u, a2, b2);
    fe_mul(&t, &t, &u);
    fe_add(&u, aa, bb);
    fe_sub_bounded(r, &t, &u, 2);
}

/* 12M + 2m. r may alias p or q. */
CB_OUT_OF_LINE void point_add(point *r, const point *p, const point *q) {
    fe xx, yy, zz, xy, xz, yz, t, u;
    shared_terms terms;
    fe_mul(&zz, &p->z, &q->z);
    fe_mul(&xx, &p->x, &q->x);
    fe_mul(&yy, &p->y, &q->y);
    mixed_product(&xz, &p->x, &p->z, &q->x, &q->z, &xx, &zz);
    mixed_product(&xy, &p->x, &p->y, &q->x, &q->y, &xx, &yy);
    mixed_product(&yz, &p->y, &p->z, &q->y, &q->z, &yy, &zz);
    terms_from_products(&terms, &xx, &yy, &zz, &xz);
    fe_mul(&t, &yz, &terms.minus);
    fe_mul(&u, &xy, &terms.slope);
    fe_add(&r->z, &t, &u);
    finish_x_and_y(r, &terms, &xy, &yz);
}

static inline void point_from_affine_var(point *r, const affine *p) {
    *r = affine_is_identity_var(p) ? POINT_IDENTITY : (point){p->x, p->y, FE_ONE};
}

static inline void affine_from_point(affine *r, const point *p) {
    affine_from_homogeneous(r, &p->x, &p->y, &p->z);
}

/* Incomplete Jacobian formulas for a = -3, in constant time. Magnitudes are in brackets. */
#pragma once

#include "curve/encoding.h"
#include "field/fp25519/radix51.h"

/* The identity also has Z = 0. The mask saves testing for that. */
typedef struct {
    _Alignas(16) fe x; /* [5] */
    fe y;              /* [4] */
    fe z;              /* [1] */
    uint64_t identity_mask;
} point;

static const point POINT_IDENTITY = {.identity_mask = UINT64_MAX};

#include "formula/point_scan.h"

/* 4M + 4S. r may alias p. No point of a curve of odd order has Y = 0. */
CB_OUT_OF_LINE void point_double(point *r, const point *p) {
    fe zz, yy2, slope, xyy4, t, u;
    fe_sqr(&zz, &p->z);
    fe_sqr(&yy2, &p->y);
    fe_add(&t, &p->y, &p->y);
    fe_mul(&r->z, &t, &p->z);
    fe_sub(&t, &p->x, &zz);
    fe_add(&u, &p->x, &zz);
    fe_mul(&slope, &t, &u);
    fe_add(&yy2, &yy2, &yy2);
    fe_add(&t, &yy2, &yy2);
    fe_mul(&xyy4, &p->x, &t);
    fe_times3(&slope, &slope);
    fe_sqr(&t, &slope);
    fe_sqr(&yy2, &yy2);
    fe_add(&u, &xyy4, &xyy4);
    fe_sub_bounded(&r->x, &t, &u, 2);
    fe_sub_bounded(&t, &xyy4, &r->x, 4);
    fe_mul(&t, &slope, &t);
    fe_add(&u, &yy2, &yy2);
    fe_sub_bounded(&r->y, &t, &u, 2);
    r->identity_mask = p->identity_mask;
}

/* 12M + 4S. r may alias p or q. Either may be the identity, but otherwise p must not be q or -q. */
CB_OUT_OF_LINE void point_add(point *r, const point *p, const point *q) {
    fe pzz, qzz, px, py, run, rise, run2, run3, t, u;
    point sum = {.identity_mask = 0};
    fe_sqr(&pzz, &p->z);
    fe_sqr(&qzz, &q->z);
    fe_mul(&t, &q->x, &pzz);
    fe_mul(&px, &p->x, &qzz);
    fe_mul(&pzz, &pzz, &p->z);
    fe_mul(&qzz, &qzz, &q->z);
    fe_sub(&run, &t, &px);
    CB_REQUIRE(p->identity_mask || q->identity_mask || !fe_is_zero(&run));
    fe_mul(&t, &q->y, &pzz);
    fe_mul(&py, &p->y, &qzz);
    fe_sqr(&run2, &run);
    fe_sub(&rise, &t, &py);
    fe_mul(&sum.z, &p->z, &q->z);
    fe_mul(&run3, &run2, &run);
    fe_mul(&px, &px, &run2);
    fe_sqr(&t, &rise);
    fe_mul(&py, &py, &run3);
    fe_add(&u, &px, &px);
    fe_add(&u, &u, &run3);
    fe_sub_bounded(&sum.x, &t, &u, 3);
    fe_sub_bounded(&t, &px, &sum.x, 5);
    fe_mul(&t, &rise, &t);
    fe_mul(&sum.z, &sum.z, &run);
    fe_sub(&sum.y, &t, &py);
    point_copy_if(&sum, q, p->identity_mask);
    point_copy_if(&sum, p, q->identity_mask);
    *r = sum;
}

static inline void point_from_affine_var(point *r, const affine *p) {
    *r = affine_is_identity_var(p) ? POINT_IDENTITY : (point){p->x, p->y, FE_ONE, 0};
}

/* The inverse of 0 is 0, so the identity comes out as (0, 0). */
static inline void affine_from_point(affine *r, const point *p) {
    fe inverse, power;
    fe_invert(&inverse, &p->z);
    fe_sqr(&power, &inverse);
    fe_mul(&r->x, &p->x, &power);
    fe_mul(&power, &power, &inverse);
    fe_mul(&r->y, &p->y, &power);
}

/* a x^2 + y^2 = 1 + d x^2 y^2 in inverted coordinates, x = Z / X and y = Z / Y (Bernstein, Birkner,
 * Joye, Lange and Peters).
 *
 * They cannot hold the identity, as operand or as result. Additions are right for equal points.
 * Coordinates have magnitude 1; numbers in comments are magnitudes. */
#pragma once

#include "field/common.h"

CB_NEEDS(FE_BYTES, "a field with magnitudes, as in field/fp25519/radix51.h");
CB_NEEDS(EDWARDS_A, "a and d as the small integers EDWARDS_A and EDWARDS_D");

typedef struct {
    fe x, y, z;
} inverted;

/* Z = 1. */
typedef struct {
    fe x, y;
} normalised;

/* p = 2^times p. Each is 3M + 4S and products by a and 2d. */
CB_OUT_OF_LINE void inverted_double(inverted *p, unsigned times) {
    while (times--) {
        fe xx, yy, zz, cross, sum, difference;
        fe_add(&cross, &p->x, &p->y);
        fe_sqr(&yy, &p->y);
        fe_sqr(&xx, &p->x);
        fe_sqr(&zz, &p->z);
        fe_sqr(&cross, &cross);
        fe_add(&sum, &xx, &yy);
        fe_mul_small(&yy, &yy, EDWARDS_A);
        fe_mul_small(&zz, &zz, 2 * EDWARDS_D);
        fe_sub_bounded(&cross, &cross, &sum, 2); /* 4 */
        fe_add(&sum, &xx, &yy);                  /* 2 */
        fe_sub(&difference, &xx, &yy);           /* 3 */
        fe_sub(&zz, &sum, &zz);                  /* 4 */
        fe_mul(&p->x, &sum, &difference);
        fe_mul(&p->y, &cross, &zz);
        fe_mul(&p->z, &cross, &difference);
    }
}

/* p = p + (x : y : 1): 8M + 1S and products by a and d. */
CB_OUT_OF_LINE void inverted_add_mixed(inverted *p, const normalised *q) {
    fe xx, yy, dzz, cross, h, t;
    fe_add(&cross, &p->x, &p->y);
    fe_add(&t, &q->x, &q->y);
    fe_mul(&xx, &p->x, &q->x);
    fe_mul(&yy, &p->y, &q->y);
    fe_sqr(&dzz, &p->z);
    fe_mul(&cross, &cross, &t);
    fe_mul_small(&h, &yy, EDWARDS_A);
    fe_mul_small(&dzz, &dzz, EDWARDS_D);
    fe_add(&t, &xx, &yy);
    fe_sub_bounded(&cross, &cross, &t, 2); /* 4 */
    fe_sub(&h, &xx, &h);                   /* 3 */
    fe_mul(&t, &xx, &yy);
    fe_mul(&p->z, &p->z, &h);
    fe_add(&xx, &t, &dzz); /* 2 */
    fe_sub(&yy, &t, &dzz); /* 3 */
    fe_mul(&p->x, &xx, &h);
    fe_mul(&p->y, &yy, &cross);
    fe_mul(&p->z, &p->z, &cross);
}

/* p = p + q: one product more, since the formula meets Z1 and Z2 only as Z1 Z2. */
CB_OUT_OF_LINE void inverted_add(inverted *p, const inverted *q) {
    fe_mul(&p->z, &p->z, &q->z);
    inverted_add_mixed(p, &(normalised){q->x, q->y});
}

/* With one inversion for all. r.x holds the running products of Z on the way up. */
CB_OUT_OF_LINE void normalise_var(normalised *r, const inverted *p, size_t count) {
    fe inverse = p[0].z, own;
    for (size_t i = 1; i < count; i++) {
        r[i].x = inverse;
        fe_mul(&inverse, &inverse, &p[i].z);
    }
    fe_invert_var(&inverse, &inverse);
    for (size_t i = count; i--;) {
        own = inverse;
        if (i) {
            fe_mul(&own, &inverse, &r[i].x);
            fe_mul(&inverse, &inverse, &p[i].z);
        }
        fe_mul(&r[i].x, &p[i].x, &own);
        fe_mul(&r[i].y, &p[i].y, &own);
    }
}

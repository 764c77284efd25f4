/* The same Jacobian operations in the order of their equations, one function each: the
 * "unscheduled" arm of Longa and Gebotys, table 7. Most steps wait for the one before. */
#pragma once

#include "formula/jacobian_point.h"

CB_OUT_OF_LINE void double_step(projective *p, fe *beta, fe *yyyy) {
    fe yy, alpha, t;
    fe_sqr(&t, &p->z);
    fe_add_loose(&alpha, &p->x, &t);
    fe_sub(&t, &p->x, &t);
    fe_times3_loose(&t, &t);
    fe_mul(&alpha, &alpha, &t);
    fe_halve(&alpha, &alpha);
    fe_mul(&p->z, &p->y, &p->z);
    fe_sqr(&yy, &p->y);
    fe_mul(beta, &p->x, &yy);
    fe_sqr(&t, &alpha);
    fe_sub_twice(&p->x, &t, beta);
    fe_sub(&t, beta, &p->x);
    fe_mul(&t, &alpha, &t);
    fe_sqr(yyyy, &yy);
    fe_sub(&p->y, &t, yyyy);
}

CB_INLINE void point_double(projective *p, unsigned count) {
    fe beta, yyyy;
    while (count--)
        double_step(p, &beta, &yyyy);
}

CB_INLINE void double_add_step(projective *p, const fe *u1, const fe *s1, const fe *z, const fe *x,
                               const fe *y) {
    fe h, r, hhh, v, w, k, kkk, t;
    fe_sqr(&t, &p->z);
    fe_mul(&h, x, &t);
    fe_sub(&h, &h, u1);
    fe_mul(&t, &t, &p->z);
    fe_mul(&r, y, &t);
    fe_sub(&r, &r, s1);
    fe_sqr(&t, &h);
    fe_mul(&v, u1, &t);
    fe_mul(&hhh, &h, &t);
    fe_sqr(&k, &r);
    fe_sub_twice(&k, &k, &v);
    fe_sub(&k, &k, &v);
    fe_sub(&k, &k, &hhh);
    fe_mul(&r, &r, &k);
    fe_mul(&w, s1, &hhh);
    fe_times2_loose(&t, &w);
    fe_add_loose(&r, &t, &r);
    fe_sqr(&t, &k);
    fe_mul(&v, &v, &t);
    fe_mul(&kkk, &k, &t);
    fe_sqr(&t, &r);
    fe_sub_twice(&t, &t, &v);
    fe_sub(&p->x, &t, &kkk);
    fe_sub(&t, &p->x, &v);
    fe_mul(&t, &r, &t);
    fe_mul(&w, &w, &kkk);
    fe_sub(&p->y, &t, &w);
    fe_mul(&p->z, z, &h);
    fe_mul(&p->z, &p->z, &k);
}

/* Jacobian operations ordered so that few steps wait for the one before. Each squares the new Z
 * ahead of its own last, dependent steps: that is what merging consecutive operations gains. */
#pragma once

#include "formula/jacobian_point.h"

CB_INLINE void double_step(projective *p, fe *beta, fe *yyyy) {
    fe yy, sum, difference, alpha, t;
    fe_add_sub(&sum, &difference, &p->x, fe_twisted(&t, &p->zz));
    fe_three_halves(&difference, &difference);
    fe_sqr(&yy, &p->y);
    fe_mul(&alpha, &sum, &difference);
    fe_mul(&p->z, &p->y, &p->z);
    fe_mul(beta, &p->x, &yy);
    fe_sqr(&t, &alpha);
    fe_sqr(yyyy, &yy);
    fe_sub_twice(&p->x, &t, beta);
    fe_sub(&t, beta, &p->x);
    fe_sqr(&p->zz, &p->z);
    fe_mul(&t, &alpha, &t);
    fe_sub(&p->y, &t, yyyy);
}

CB_OUT_OF_LINE void point_double(projective *p, unsigned count) {
    fe beta, yyyy;
    do
        double_step(p, &beta, &yyyy);
    while (--count);
}

CB_INLINE void double_add_step(projective *p, const fe *u1, const fe *s1, const fe *z, const fe *x,
                               const fe *y) {
    fe zzz, h, r, hh, hhh, v, w, k, kk, kkk, t;
    fe_mul(&h, x, &p->zz);
    fe_mul(&zzz, &p->zz, &p->z);
    fe_sub(&h, &h, u1);
    fe_mul(&r, y, &zzz);
    fe_sqr(&hh, &h);
    fe_sub(&r, &r, s1);
    fe_mul(&p->z, z, &h);
    fe_mul(&v, u1, &hh); /* p is (v, w) over the Z of the first sum */
    fe_sqr(&k, &r);
    fe_mul(&hhh, &h, &hh);
    fe_sub_twice(&k, &k, &v);
    fe_sub(&k, &k, &v);
    fe_sub(&k, &k, &hhh); /* the sum's X, minus v */
    fe_mul(&w, s1, &hhh);
    fe_mul(&r, &r, &k);
    fe_sqr(&kk, &k);
    fe_times2_loose(&t, &w);
    fe_mul(&p->z, &p->z, &k);
    fe_add_loose(&r, &t, &r); /* w minus the sum's Y */
    fe_mul(&v, &v, &kk);
    fe_mul(&kkk, &k, &kk);
    fe_sqr(&t, &r);
    fe_sub_twice(&t, &t, &v);
    fe_sub(&p->x, &t, &kkk);
    fe_sub(&t, &p->x, &v);
    fe_mul(&w, &w, &kkk);
    fe_sqr(&p->zz, &p->z);
    fe_mul(&t, &r, &t);
    fe_sub(&p->y, &t, &w);
}

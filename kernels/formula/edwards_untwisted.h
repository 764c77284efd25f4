/* The 8M addition for mu = 1, which makes a doubling-addition 12M + 3S. */
#pragma once

#include "formula/edwards.h"

/* A table entry. Only `t2`, which is 2T, is reduced, since it alone gets negated. */
typedef struct {
    fe y_plus_x, y_minus_x, z2, t2;
} cached;

#include "formula/edwards_merged.h"

/* 4M. Wrong if the two points are equal. */
#ifdef UNSCHEDULED
CB_OUT_OF_LINE void add_to_factors(factors *r, const projective *p, const fe *t, const cached *q) {
    fe a, b, c, d;
    fe_sub(&a, &p->y, &p->x);
    fe_mul(&a, &a, &q->y_plus_x);
    fe_add_loose(&b, &p->y, &p->x);
    fe_mul(&b, &b, &q->y_minus_x);
    fe_sub(&r->f, &b, &a);
    fe_add_loose(&r->g, &b, &a);
    fe_mul(&c, &p->z, &q->t2);
    fe_mul(&d, t, &q->z2);
    fe_add_loose(&r->e, &d, &c);
    fe_sub(&r->h, &d, &c);
}
#else
CB_INLINE void add_to_factors(factors *r, const projective *p, const fe *t, const cached *q) {
    fe sum, difference, a, b, c, d;
    fe_sub(&difference, &p->y, &p->x);
    fe_add_loose(&sum, &p->y, &p->x);
    fe_mul(&c, &p->z, &q->t2);
    fe_mul(&a, &difference, &q->y_plus_x);
    fe_mul(&b, &sum, &q->y_minus_x);
    fe_mul(&d, t, &q->z2);
    fe_sub(&r->f, &b, &a);
    fe_add_loose(&r->g, &b, &a);
    fe_add_loose(&r->e, &d, &c);
    fe_sub(&r->h, &d, &c);
}
#endif

CB_INLINE void cached_from_extended(cached *r, const projective *p, const fe *t) {
    fe minus_t;
    fe_add_loose(&r->y_plus_x, &p->y, &p->x);
    fe_sub(&r->y_minus_x, &p->y, &p->x);
    fe_times2_loose(&r->z2, &p->z);
    fe_negate(&minus_t, t);
    fe_sub(&r->t2, t, &minus_t);
}

CB_INLINE void cached_negate(cached *r, const cached *p) {
    r->y_plus_x = p->y_minus_x;
    r->y_minus_x = p->y_plus_x;
    r->z2 = p->z2;
    fe_negate(&r->t2, &p->t2);
}

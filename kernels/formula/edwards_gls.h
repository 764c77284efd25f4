/* The 9M addition for any mu, which makes a doubling-addition 13M + 3S (Longa and Gebotys,
 * appendix B). */
#pragma once

#include "formula/edwards.h"

CB_NEEDS(PSI_X, "the constants of a GLS curve's endomorphism");

typedef struct {
    projective point;
    fe t, x_plus_y;
} cached;

#include "formula/edwards_merged.h"

/* 5M. Wrong if the two points are equal. */
CB_INLINE void add_to_factors(factors *r, const projective *p, const fe *t, const cached *q) {
    fe xx, yy, tz, zt, cross;
    fe_sub(&cross, &p->x, &p->y);
    fe_mul(&xx, &p->x, &q->point.x);
    fe_mul(&yy, &p->y, &q->point.y);
    fe_mul(&cross, &cross, &q->x_plus_y);
    fe_mul(&zt, &p->z, &q->t);
    fe_mul(&tz, t, &q->point.z);
    fe_add_then_sub(&r->f, &cross, &yy, &xx);
    fe_sub(&r->g, &yy, fe_twisted(&xx, &xx));
    fe_add_sub(&r->e, &r->h, &tz, &zt);
}

CB_INLINE void cached_from_extended(cached *r, const projective *p, const fe *t) {
    r->point = *p;
    r->t = *t;
    fe_add_loose(&r->x_plus_y, &p->x, &p->y);
}

/* p = 2 p + first + second in 22M + 3S. */
CB_OUT_OF_LINE void point_double_add_add(projective *p, const cached *first, const cached *second) {
    const cached *terms[] = {first, second};
    factors parts;
    double_to_factors(&parts, p);
#pragma GCC unroll 1
    for (int i = 0; i < 2; i++)
        add_onto_factors(&parts, p, terms[i]);
    projective_from_factors(p, &parts);
}

CB_INLINE void point_from_cached(projective *r, const cached *p) {
    *r = p->point;
}

CB_INLINE void point_from_sum(projective *r, const cached *first, const cached *second) {
    factors parts;
    add_to_factors(&parts, &first->point, &first->t, second);
    projective_from_factors(r, &parts);
}

CB_INLINE void cached_negate(cached *r, const cached *p) {
    projective point = p->point;
    fe t;
    fe_negate(&point.x, &point.x);
    fe_negate(&t, &p->t);
    cached_from_extended(r, &point, &t);
}

CB_INLINE void cached_psi(cached *r, const cached *p) {
    fe_conjugate(&r->point.x, &p->point.x);
    fe_conjugate(&r->point.y, &p->point.y);
    fe_conjugate(&r->point.z, &p->point.z);
    fe_conjugate(&r->t, &p->t);
    fe_mul(&r->point.x, &r->point.x, &PSI_X);
    fe_mul(&r->t, &r->t, &PSI_X);
    fe_add_loose(&r->x_plus_y, &r->point.x, &r->point.y);
}

static inline void gls_odd_multiples_var(cached *table, size_t count, const affine *p) {
    projective unused;
    odd_multiples_var(table, count, p, &unused, 0);
}

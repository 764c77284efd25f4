/* Affine odd multiples from one inversion, and the mixed additions that use them (Longa and
 * Gebotys, section 6.2 and appendix B). */
#pragma once

#include "formula/jacobian.h"

CB_NEEDS(PSI_Y, "the constants of a GLS curve's endomorphism");

typedef affine cached;

enum { MOST_MULTIPLES = 8 };

/* p = 2 p + q in 13M + 5S. */
CB_OUT_OF_LINE void point_double_add(projective *p, const cached *q) {
    double_add_step(p, &p->x, &p->y, &p->z, &q->x, &q->y);
}

/* p = p + q in 8M + 3S: over p's Z, q is one more point for add_same_z. Wrong if q is p or -p. */
CB_OUT_OF_LINE void point_add(projective *p, const cached *q) {
    fe x, y;
    fe_mul(&y, &p->zz, &p->z);
    fe_mul(&x, &q->x, &p->zz);
    fe_mul(&y, &q->y, &y);
    add_same_z(p, &x, &y);
    fe_sqr(&p->zz, &p->z);
}

CB_INLINE void point_double_add_add(projective *p, const cached *first, const cached *second) {
    point_double_add(p, first);
    point_add(p, second);
}

CB_INLINE void point_from_cached(projective *r, const cached *p) {
    *r = (projective){p->x, p->y, FE_ONE, FE_ONE};
}

CB_INLINE void point_from_sum(projective *r, const cached *first, const cached *second) {
    point_from_cached(r, first);
    point_add(r, second);
}

CB_INLINE void cached_negate(cached *r, const cached *p) {
    *r = *p;
    affine_negate(r);
}

CB_INLINE void cached_psi(cached *r, const cached *p) {
    fe_conjugate(&r->x, &p->x);
    fe_conjugate(&r->y, &p->y);
    fe_mul(&r->x, &r->x, &PSI_X);
    fe_mul(&r->y, &r->y, &PSI_Y);
}

/* table[i] = (2 i + 1) p, by the Longa-Miri scheme. Each Z is the one before times a known factor,
 * so the last one's inverse gives them all. */
static inline void gls_odd_multiples_var(cached *table, size_t count, const affine *p) {
    projective twice, multiple;
    fe factors[MOST_MULTIPLES], inverse;
    point_from_cached(&twice, p);
    double_step(&twice, &multiple.x, &multiple.y);
    multiple.z = twice.z;
    table[0] = *p;
    for (size_t i = 1; i < count; i++) {
        fe_sub(&factors[i], &multiple.x, &twice.x);
        add_same_z(&multiple, &twice.x, &twice.y);
        table[i] = (cached){multiple.x, multiple.y};
    }
    fe_invert_var(&inverse, &multiple.z);
    for (size_t i = count - 1; i > 0; i--) {
        affine_from_inverse_z(&table[i], &table[i].x, &table[i].y, &inverse);
        fe_mul(&inverse, &inverse, &factors[i]);
    }
}

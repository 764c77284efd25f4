/* -mu x^2 + y^2 = 1 + d x^2 y^2 in mixed homogeneous and extended coordinates, with the dedicated
 * addition of Hisil, Wong, Carter and Dawson, merged as in Longa and Gebotys, appendix A. The field
 * gives mu. All coordinates are reduced. */
#pragma once

#include "formula/edwards_affine.h"

typedef struct {
    fe x, y, z;
} projective;

/* Doubling and addition both end in X = E F, Y = G H, Z = F G and T = E H. */
typedef struct {
    fe e, f, g, h;
} factors;

static inline void affine_negate(affine *p) {
    fe_negate(&p->x, &p->x);
}

/* 1M + 3S. UNSCHEDULED takes the steps in the order of the equations, in a function of their own.
 */
#ifdef UNSCHEDULED
CB_OUT_OF_LINE void double_to_factors(factors *r, const projective *p) {
    fe xx, yy;
    fe_times2_loose(&r->e, &p->x);
    fe_mul(&r->e, &r->e, &p->y);
    fe_sqr(&xx, &p->x);
    fe_sqr(&yy, &p->y);
    fe_sub(&r->g, &yy, &xx);
    fe_sqr(&r->f, &p->z);
    fe_times2_loose(&r->f, &r->f);
    fe_sub(&r->f, &r->f, &r->g);
    fe_add_loose(&r->h, &yy, &xx);
}
#else
CB_INLINE void double_to_factors(factors *r, const projective *p) {
    fe xx, yy, zz, x2;
    fe_sqr(&xx, &p->x);
    fe_times2_loose(&x2, &p->x);
    fe_sqr(&yy, &p->y);
    fe_sqr(&zz, &p->z);
    fe_add_sub(&r->h, &r->g, &yy, fe_twisted(&xx, &xx));
    fe_mul(&r->e, &x2, &p->y);
    fe_times2_loose(&zz, &zz);
    fe_sub(&r->f, &zz, &r->g);
}
#endif

/* 3M. */
CB_INLINE void projective_from_factors(projective *r, const factors *p) {
    fe_mul(&r->y, &p->g, &p->h);
    fe_mul(&r->x, &p->e, &p->f);
    fe_mul(&r->z, &p->f, &p->g);
}

/* `count` merged doublings, at least one; 4M + 3S each. */
CB_OUT_OF_LINE void point_double(projective *p, unsigned count) {
    do {
        factors doubled;
        double_to_factors(&doubled, p);
        projective_from_factors(p, &doubled);
    } while (--count);
}

static inline void affine_from_projective_var(affine *r, const projective *p) {
    fe inverse;
    fe_invert_var(&inverse, &p->z);
    fe_mul(&r->x, &p->x, &inverse);
    fe_mul(&r->y, &p->y, &inverse);
}

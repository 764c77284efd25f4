/* What the window methods on random curves ask of López-Dahab coordinates, with Kim-Kim additions.
 * lambda_projective.h is the alternative. */
#pragma once

#include "formula/binary_halving.h"
#include "formula/lopez_dahab.h"

/* A table entry. */
typedef affine operand;

CB_INLINE void operand_negate(operand *p) {
    affine_negate(p);
}

CB_INLINE void projective_from_operand(projective *r, const operand *p) {
    projective_from_affine(r, p);
}

CB_INLINE void point_double_add_var(projective *p, const operand *q) {
    point_double(p);
    point_add_mixed_var(p, q);
}

CB_INLINE void point_add_lambda_var(projective *p, const lambda_affine *q) {
    affine converted;
    affine_from_lambda(&converted, q);
    point_add_mixed_var(p, &converted);
}

/* The third point of the line through p and q, negated, in affine coordinates. 1M + 1S. */
CB_OUT_OF_LINE void affine_along_slope(affine *r, const affine *p, const affine *q,
                                       const fe *slope) {
    fe x, t;
    fe_sqr(&x, slope);
    fe_add(&x, &x, slope);
    fe_add(&x, &x, &FE_ONE);
    fe_add(&x, &x, &q->x);
    fe_mul(&t, &x, slope); /* x is still x3 + x1 */
    fe_add(&r->x, &x, &p->x);
    fe_add(&t, &t, &p->y);
    fe_add(&r->y, &t, &r->x);
}

/* psi = the division polynomials 2, 3, 5 and 7 at x, or the first two. 7M + 4S, or 1M + 2S. */
static inline void division_polynomials(fe psi[4], size_t count, const fe *x) {
    fe x2, x3, psi4, cube, t;
    psi[0] = *x;
    fe_sqr(&x2, x);
    fe_mul(&x3, &x2, x);
    fe_sqr(&t, &x2);
    fe_add(&t, &t, &CURVE_COEFFICIENT);
    fe_add(&psi[1], &t, &x3); /* x^4 + x^3 + b */
    if (count == 2)
        return;
    fe_mul(&psi4, &t, &x2); /* x^6 + b x^2 */
    fe_sqr(&cube, &psi[1]);
    fe_mul(&cube, &cube, &psi[1]);
    fe_mul(&t, &psi4, &x3);
    fe_add(&psi[2], &t, &cube); /* psi4 psi2^3 + psi3^3 */
    fe_mul(&cube, &cube, &psi[2]);
    fe_sqr(&t, &psi4);
    fe_mul(&psi4, &psi4, x);
    fe_mul(&t, &t, &psi4);
    fe_add(&psi[3], &t, &cube); /* psi2 psi4^3 + psi5 psi3^3 */
}

/* table[i] = (2 i + 1) p, for 2 or 4 entries, by affine additions of 2 p. Their denominators are
 * known beforehand, x(n p) + x(2 p) = psi(n + 2) psi(n - 2) / (x psi(n))^2, so one inversion serves
 * all (Taverne et al., section 3.1). 9M + 5S or 30M + 11S, and the inversion. */
static inline void odd_multiples_var(operand *table, size_t count, const affine *p) {
    CB_REQUIRE(count == 2 || count == 4);
    fe psi[4], inverses[4], slope, t;
    division_polynomials(psi, count, &p->x);
    fe_invert_many_var(inverses, psi, count);

    affine twice;
    fe_mul(&slope, &p->y, &inverses[0]);
    fe_add(&slope, &slope, &p->x);
    affine_along_slope(&twice, p, p, &slope);

    table[0] = *p;
    for (size_t i = 1; i < count; i++) {
        t = p->x;
        if (i > 1)
            fe_mul(&t, &t, &psi[i - 1]);
        fe_sqr(&t, &t);
        fe_mul(&t, &t, &inverses[i]);
        if (i > 2)
            fe_mul(&t, &t, &inverses[i - 2]);
        fe_add(&slope, &table[i - 1].y, &twice.y);
        fe_mul(&slope, &slope, &t);
        affine_along_slope(&table[i], &table[i - 1], &twice, &slope);
    }
}

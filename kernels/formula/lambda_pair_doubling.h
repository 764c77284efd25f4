/* Doublings in lambda coordinates for a = 1 (Oliveira et al., 2014), with the products of one
 * operation paired. Right for all points of the prime subgroup. */
#pragma once

#include "formula/lambda_pairs.h"

_Static_assert(CURVE_A == 1, "these formulas take a = 1");

/* Loose pairs: (L, Z), and X as the second of the other. */
typedef struct {
    fe_pair lz, x;
} paired_point;

CB_INLINE void paired_from_lambda(paired_point *r, const lambda_point *p) {
    pair_from_elements(&r->lz, &p->l, &p->z);
    pair_from_elements(&r->x, &p->x, &p->x);
}

CB_INLINE void lambda_from_paired(lambda_point *r, const paired_point *p) {
    fe unused;
    pair_to_reduced(&r->l, &r->z, &p->lz);
    pair_to_reduced(&unused, &r->x, &p->x);
}

/* squares = (L^2, Z^2), products = (L Z, X Z), and T = L^2 + L Z + Z^2 in both halves. */
CB_INLINE void start_doubling(fe_pair *squares, fe_pair *products, fe_pair *t,
                              const paired_point *p) {
    fe_pair u, v;
    pair_blend(&u, &p->lz, &p->x);
    pair_seconds(&v, &p->lz, &p->lz);
    pair_mul(products, &u, &v);
    pair_sqr_loose(squares, &p->lz);
    pair_add_first(&u, squares, products);
    pair_swap_halves(&v, &u);
    pair_add(t, &u, &v);
}

/* p = 2^count p. X' = T^2, L' = T L^2 + (X Z)^2, Z' = T Z^2: two products and two squares. */
CB_OUT_OF_LINE void paired_double(paired_point *p, unsigned count) {
    paired_point twice = *p;
    while (count--) {
        fe_pair squares, products, t;
        start_doubling(&squares, &products, &t, &twice);
        pair_seconds(&products, &products, &t);
        pair_mul(&twice.lz, &t, &squares);
        pair_sqr_loose(&twice.x, &products);
        pair_add_first(&twice.lz, &twice.lz, &twice.x);
    }
    *p = twice;
}

/* p = 2 p + q, for q = (lambda, x), in five products and three squares. With
 * A = T (L^2 + lambda Z^2) + (X Z)^2 and B = (x Z^2 + T)^2:
 *   X' = x Z^2 A^2,   Z' = A B Z^2,   L' = T (A + B)^2 + (lambda + 1) Z'.
 * Every exceptional case shows as Z' = 0, and is then done again in two steps. */
CB_OUT_OF_LINE void paired_double_add_var(paired_point *p, const fe_pair *q) {
    fe_pair squares, products, t, scaled, b, a, u, v;
    start_doubling(&squares, &products, &t, p);
    pair_seconds(&u, &squares, &squares);
    pair_mul(&scaled, q, &u); /* (lambda Z^2, x Z^2) */
    pair_add(&u, &scaled, &t);
    pair_seconds(&b, &products, &u);
    pair_sqr_loose(&b, &b); /* ((X Z)^2, B) */

    pair_add_first(&u, &squares, &scaled);
    pair_blend(&v, &t, &b);
    pair_mul(&a, &u, &v);
    pair_add_first(&a, &a, &b); /* (A, B Z^2) */
    pair_swap_halves(&u, &a);
    pair_swap_halves(&b, &b);
    pair_firsts(&v, &a, &a);
    pair_add_first(&b, &v, &b);
    pair_sqr_loose(&b, &b); /* ((A + B)^2, A^2) */

    pair_blend(&u, &u, &scaled);
    pair_blend(&v, &v, &b);
    pair_mul(&a, &u, &v); /* (Z', X') */
    fe z, unused;
    pair_to_reduced(&z, &unused, &a);
    if (__builtin_expect(fe_is_zero(&z), 0)) {
        lambda_point sum;
        lambda_from_paired(&sum, p);
        lambda_double(&sum);
        lambda_add_term_var(&sum, q);
        paired_from_lambda(p, &sum);
        return;
    }
    p->x = a;
    pair_firsts(&u, &t, q);
    pair_firsts(&v, &b, &a);
    pair_mul(&u, &u, &v); /* (T (A + B)^2, lambda Z') */
    pair_swap_halves(&v, &u);
    pair_add(&u, &u, &v);
    pair_firsts(&a, &a, &a);
    pair_add_first(&p->lz, &a, &u);
}

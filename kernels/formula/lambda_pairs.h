/* Additions in lambda coordinates (Oliveira et al., 2014), two products at a time: x = X / Z and
 * x + y / x = L / Z, with Z = 0 for the identity. Right for all points of the prime subgroup, where
 * x is never 0. Variable time.
 *
 * Over a common denominator Z, with A = L1 + L2 and B = (X1 + X2)^2, the sum is
 *   X' = A X1 A X2,   L' = (A X2 + B)^2 + A B (L1 + Z),   Z' = A B Z. */
#pragma once

#include "field/binary/pair_products.h"
#include "formula/binary_affine.h"

typedef struct {
    fe x, l, z;
} lambda_point;

/* An affine point is the loose pair (lambda, x). */
CB_INLINE void lambda_from_term(lambda_point *r, const fe_pair *term) {
    pair_to_reduced(&r->l, &r->x, term);
    r->z = FE_ONE;
}

CB_INLINE void term_negate_if(fe_pair *term, bool negative) {
    term->digit[0] ^= _mm256_set_epi64x(0, 0, 0, negative);
}

CB_INLINE void lambda_negate(lambda_point *p) {
    fe_add(&p->l, &p->l, &p->z);
}

/* p = 2 p. With T = L^2 + L Z + a Z^2: X' = T^2, Z' = T Z^2, L' = (X Z)^2 + X' + T L Z + Z'. */
CB_OUT_OF_LINE void lambda_double(lambda_point *p) {
    fe lz, xz, zz, t;
    fe_mul_two(&lz, &p->l, &p->z, &xz, &p->x, &p->z);
    fe_sqr(&zz, &p->z);
    fe_add(&t, &p->l, CURVE_A ? &p->z : &FE_ZERO);
    fe_sqr(&t, &t);
    fe_add(&t, &t, &lz);
    fe_mul_two(&p->z, &t, &zz, &lz, &t, &lz);
    fe_sqr(&p->x, &t);
    fe_sqr(&t, &xz);
    fe_add(&t, &t, &p->x);
    fe_add(&t, &t, &lz);
    fe_add(&p->l, &t, &p->z);
}

/* p = p + q, in different storage. Six products of pairs. */
CB_OUT_OF_LINE void lambda_add_var(lambda_point *p, const lambda_point *q) {
    if (fe_is_zero(&q->z))
        return;
    if (fe_is_zero(&p->z)) {
        *p = *q;
        return;
    }
    fe x1, x2, l1, a, b, z, ab;
    fe_mul_two(&x1, &p->x, &q->z, &x2, &q->x, &p->z);
    fe_mul_two(&l1, &p->l, &q->z, &a, &q->l, &p->z);
    fe_add(&b, &x1, &x2);
    fe_add(&a, &a, &l1);
    if (__builtin_expect(fe_is_zero(&b), 0)) {
        if (fe_is_zero(&a))
            lambda_double(p);
        else
            p->z = FE_ZERO;
        return;
    }
    fe_sqr(&b, &b);
    fe_mul_two(&x1, &a, &x1, &x2, &a, &x2);
    fe_mul_two(&z, &p->z, &q->z, &ab, &a, &b);
    fe_mul(&p->x, &x1, &x2);
    fe_add(&b, &b, &x2);
    fe_sqr(&b, &b);
    fe_add(&l1, &l1, &z);
    fe_mul_two(&p->z, &ab, &z, &l1, &ab, &l1);
    fe_add(&p->l, &l1, &b);
}

CB_OUT_OF_LINE void lambda_add_term_var(lambda_point *p, const fe_pair *term) {
    lambda_point q;
    lambda_from_term(&q, term);
    lambda_add_var(p, &q);
}

/* p = p + s and q = q + t, one in each half, for p and q in different storage. Eight products of
 * pairs and two squares. Every exceptional case shows as Z' = 0, and is then done again alone. */
CB_OUT_OF_LINE void lambda_add_terms_var(lambda_point *p, const fe_pair *s, lambda_point *q,
                                         const fe_pair *t) {
    fe_pair x1, l1, z, x2, a, b, ab;
    pair_seconds(&x2, s, t);
    pair_firsts(&a, s, t);
    pair_from_elements(&z, &p->z, &q->z);
    pair_mul(&x2, &x2, &z);
    pair_mul(&a, &a, &z);
    pair_from_elements(&x1, &p->x, &q->x);
    pair_add(&b, &x1, &x2);
    pair_sqr_loose(&b, &b);
    pair_from_elements(&l1, &p->l, &q->l);
    pair_add(&a, &a, &l1);
    pair_add(&l1, &l1, &z);
    pair_mul(&ab, &a, &b);
    pair_mul(&x2, &a, &x2);
    pair_mul(&x1, &a, &x1);
    pair_mul(&z, &ab, &z);

    fe p_z, q_z;
    pair_to_reduced(&p_z, &q_z, &z);
    if (__builtin_expect(fe_is_zero(&p_z) || fe_is_zero(&q_z), 0)) {
        lambda_add_term_var(p, s);
        lambda_add_term_var(q, t);
        return;
    }
    p->z = p_z, q->z = q_z;
    pair_add(&b, &b, &x2);
    pair_mul(&x1, &x1, &x2);
    pair_to_reduced(&p->x, &q->x, &x1);
    pair_mul_add_sqr(&l1, &ab, &l1, &b);
    pair_to_reduced(&p->l, &q->l, &l1);
}

/* The inverse of 0 is 0, so the identity comes out as AFFINE_IDENTITY. */
static inline void affine_from_lambda_point_var(affine *r, const lambda_point *p) {
    fe inverse, slope;
    fe_invert_var(&inverse, &p->z);
    fe_add(&slope, &p->x, &p->l);
    fe_mul_two(&r->x, &p->x, &inverse, &slope, &slope, &inverse);
    fe_mul(&r->y, &slope, &r->x);
}

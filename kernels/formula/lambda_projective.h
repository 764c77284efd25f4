/* Lambda coordinates (Oliveira et al., 2014) for a = 1: x = X / Z and x + y / x = L / Z. They have
 * no identity, so Z = 0 stands for it, and the additions branch on that and on equal or opposite
 * operands. Right in the prime subgroup, where x is never 0. */
#pragma once

#include "formula/binary_halving.h"

typedef struct {
    fe x, l, z;
} projective;

/* A table entry. */
typedef lambda_affine operand;

static const projective PROJECTIVE_IDENTITY = {0};

CB_INLINE void operand_negate(operand *p) {
    lambda_negate_if(p, true);
}

CB_INLINE void projective_from_operand(projective *r, const operand *p) {
    r->x = p->x, r->l = p->lambda, r->z = FE_ONE;
}

/* (x^2, x^2 + y, x), which needs no inversion. */
static inline void projective_from_affine(projective *r, const affine *p) {
    fe_sqr(&r->x, &p->x);
    fe_add(&r->l, &r->x, &p->y);
    r->z = p->x;
}

/* p = 2 p. 4M + 4S. */
CB_OUT_OF_LINE void point_double(projective *p) {
    fe zz, lz, xz, t;
    fe_wide sum;
    fe_mul(&lz, &p->l, &p->z);
    fe_add(&t, &p->l, &p->z);
    fe_sqr(&t, &t);
    fe_sqr(&zz, &p->z);
    fe_mul(&xz, &p->x, &p->z);
    fe_add(&t, &t, &lz);    /* T = L^2 + L Z + Z^2 */
    fe_mul(&p->z, &t, &zz); /* Z = T Z^2 */
    fe_sqr_wide(&sum, &xz);
    fe_sqr(&p->x, &t); /* X = T^2 */
    fe_mul_add_wide(&t, &t, &lz, &sum);
    fe_add(&t, &t, &p->x);
    fe_add(&p->l, &t, &p->z); /* L = (X Z)^2 + X' + T L Z + Z' */
}

/* Both additions, given x1, x2 and a = lambda1 + lambda2 over the denominator Z1 Z2. `z2` is NULL
 * for 1. */
CB_INLINE void finish_addition_var(projective *p, const fe *x1, const fe *x2, const fe *a,
                                   const fe *z2) {
    fe b, ax1, ax2, ab, t;
    fe_wide sum;
    fe_add(&b, x1, x2);
    if (__builtin_expect(fe_is_zero(&b), 0)) {
        if (fe_is_zero(a))
            point_double(p);
        else
            *p = PROJECTIVE_IDENTITY;
        return;
    }
    fe_sqr(&b, &b); /* B = (x1 + x2)^2 */
    fe_mul(&ax2, a, x2);
    fe_mul(&ab, a, &b);
    fe_mul(&ax1, a, x1);
    if (z2)
        fe_mul(&ab, &ab, z2);
    fe_add(&b, &b, &ax2);
    fe_sqr_wide(&sum, &b);
    fe_add(&t, &p->l, &p->z);
    fe_mul(&p->z, &p->z, &ab);             /* Z = A B Z1 Z2 */
    fe_mul_add_wide(&p->l, &ab, &t, &sum); /* L = (A x2 + B)^2 + A B Z2 (L1 + Z1) */
    fe_mul(&p->x, &ax1, &ax2);             /* X = A^2 x1 x2 */
}

/* p = p + q. 8M + 2S. */
CB_OUT_OF_LINE void point_add_lambda_var(projective *p, const lambda_affine *q) {
    if (__builtin_expect(fe_is_zero(&p->z), 0)) {
        projective_from_operand(p, q);
        return;
    }
    fe x2, a;
    fe_mul(&x2, &q->x, &p->z);
    fe_mul(&a, &q->lambda, &p->z);
    fe_add(&a, &a, &p->l);
    finish_addition_var(p, &p->x, &x2, &a, NULL);
}

/* p = p + q, in different storage. 11M + 2S. */
CB_OUT_OF_LINE void point_add_var(projective *p, const projective *q) {
    if (fe_is_zero(&q->z))
        return;
    if (fe_is_zero(&p->z)) {
        *p = *q;
        return;
    }
    fe x1, x2, a;
    fe_wide sum;
    fe_mul(&x1, &p->x, &q->z);
    fe_mul(&x2, &q->x, &p->z);
    fe_mul_wide(&sum, &p->l, &q->z);
    fe_mul_add_wide(&a, &q->l, &p->z, &sum);
    finish_addition_var(p, &x1, &x2, &a, &q->z);
}

/* p = 2 p + q. 10M + 6S. */
CB_OUT_OF_LINE void point_double_add_var(projective *p, const operand *q) {
    fe zz, ll, t, xzz, a, b, u;
    fe_wide sum;
    fe_sqr(&zz, &p->z);
    fe_sqr(&ll, &p->l);
    fe_mul(&t, &p->l, &p->z);
    fe_mul(&a, &p->x, &p->z);
    fe_mul(&xzz, &q->x, &zz);
    fe_mul(&u, &q->lambda, &zz);
    fe_add(&t, &t, &ll);
    fe_add(&t, &t, &zz); /* T = L^2 + L Z + Z^2 */
    fe_add(&b, &xzz, &t);
    if (__builtin_expect(fe_is_zero(&b) || fe_is_zero(&zz), 0)) {
        point_double(p);
        point_add_lambda_var(p, q);
        return;
    }
    fe_sqr_wide(&sum, &a);
    fe_add(&u, &u, &ll);
    fe_sqr(&b, &b);                    /* B = (x Z^2 + T)^2 */
    fe_mul_add_wide(&a, &t, &u, &sum); /* A = (X Z)^2 + T (L^2 + lambda Z^2) */
    fe_mul(&zz, &zz, &b);
    fe_add(&b, &b, &a);
    fe_sqr(&b, &b);
    fe_mul(&p->z, &zz, &a); /* Z = A B Z^2 */
    fe_sqr(&a, &a);
    fe_mul_wide(&sum, &t, &b);
    fe_mul(&p->x, &xzz, &a); /* X = x Z^2 A^2 */
    fe_add(&u, &q->lambda, &FE_ONE);
    fe_mul_add_wide(&p->l, &u, &p->z, &sum); /* L = T (A + B)^2 + (lambda + 1) Z' */
}

CB_OUT_OF_LINE void operand_from_inverse(operand *r, const projective *p, const fe *z_inverse) {
    fe_mul(&r->x, &p->x, z_inverse);
    fe_mul(&r->lambda, &p->l, z_inverse);
}

/* The inverse of 0 is 0, so the identity comes out as AFFINE_IDENTITY. */
static inline void affine_from_projective_var(affine *r, const projective *p) {
    fe inverse;
    lambda_affine normalised;
    fe_invert_var(&inverse, &p->z);
    operand_from_inverse(&normalised, p, &inverse);
    affine_from_lambda(r, &normalised);
}

/* table[i] = (2 i + 1) p, for up to 8 entries with one inversion. */
static inline void odd_multiples_var(operand *table, size_t count, const affine *p) {
    projective odd[8], twice;
    fe z[8], inverses[8];
    projective_from_affine(&odd[0], p);
    twice = odd[0];
    point_double(&twice);
    z[0] = odd[0].z;
    for (size_t i = 1; i < count; i++) {
        odd[i] = odd[i - 1];
        point_add_var(&odd[i], &twice);
        z[i] = odd[i].z;
    }
    fe_invert_many_var(inverses, z, count);
    for (size_t i = 0; i < count; i++)
        operand_from_inverse(&table[i], &odd[i], &inverses[i]);
}

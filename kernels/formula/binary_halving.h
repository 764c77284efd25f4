/* Point halving in the prime subgroup of a curve with Tr(a) = 1 (Knudsen; Negre and Robert, section
 * 2.2). Call `fe_half_trace_start`. */
#pragma once

#include "formula/binary_affine.h"

_Static_assert(CURVE_A == 1, "halving needs Tr(a) = 1");

/* lambda = x + y / x. It cannot hold the identity. */
typedef struct {
    fe x, lambda;
} lambda_affine;

/* Adding 1 to lambda negates the point. `negative` is 0 or 1. */
CB_INLINE void lambda_negate_if(lambda_affine *p, bool negative) {
    p->lambda.digit[0] ^= _mm_cvtsi32_si128(negative);
}

CB_INLINE void affine_from_lambda(affine *r, const lambda_affine *p) {
    fe slope;
    fe_add(&slope, &p->x, &p->lambda);
    fe_mul(&r->y, &slope, &p->x);
    r->x = p->x;
}

/* The half of (u, v), given a root of lambda^2 + lambda = u + a and t = v + u root. The trace of t
 * tells which root keeps the half in the subgroup; it is a coin toss, so a mask chooses. */
CB_INLINE void halve_with_root(lambda_affine *r, const fe *u, const fe *root, const fe *t) {
    const __m128i other_root = fe_trace_mask(t);
    fe xx;
    fe_add(&xx, t, u);
    fe_add_if(&xx, &xx, u, other_root);
    fe_add_if(&r->lambda, root, &FE_ONE, other_root);
    fe_sqrt(&r->x, &xx);
}

/* r = p / 2. Tr(x) = 1 in the subgroup, so the half-trace of x is a root for x + 1. */
CB_OUT_OF_LINE void point_halve_affine_var(lambda_affine *r, const affine *p) {
    fe root, t;
    fe_half_trace_var(&root, &p->x);
    fe_mul(&t, &root, &p->x);
    fe_add(&t, &t, &p->y);
    halve_with_root(r, &p->x, &root, &t);
}

/* p = p / 2^count. Each takes a half-trace, a product and a square root. */
CB_OUT_OF_LINE void point_halve_var(lambda_affine *p, unsigned count) {
    lambda_affine half = *p;
    while (count--) {
        fe root, t;
        fe_half_trace_var(&root, &half.x);
        fe_add(&t, &half.x, &half.lambda);
        fe_add(&t, &t, &root);
        fe_mul(&t, &t, &half.x);
        halve_with_root(&half, &half.x, &root, &t);
    }
    *p = half;
}

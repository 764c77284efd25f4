/* v^2 = u^3 + 486662 u^2 + u without v, as u = U / W (RFC 7748, section 5). Constant time.
 * Coordinates have magnitude 1. */
#pragma once

#include "field/common.h"

CB_NEEDS(FE_BYTES, "a field modulo 2^255 - 19");

enum { MONTGOMERY_A24 = 121665 };

typedef struct {
    fe u, w;
} montgomery;

/* r = 2 (U : W), from U + W and U - W: 2M + 2S and a small product. */
CB_INLINE void montgomery_double_from(montgomery *r, const fe *sum, const fe *difference) {
    fe aa, bb, e, t;
    fe_sqr(&aa, sum);
    fe_sqr(&bb, difference);
    fe_sub(&e, &aa, &bb);
    fe_mul_small(&t, &e, MONTGOMERY_A24);
    fe_mul(&r->u, &aa, &bb);
    fe_add(&t, &t, &aa);
    fe_mul(&r->w, &e, &t);
}

CB_OUT_OF_LINE void montgomery_double(montgomery *p, unsigned times) {
    while (times--) {
        fe sum, difference;
        fe_add(&sum, &p->u, &p->w);
        fe_sub(&difference, &p->u, &p->w);
        montgomery_double_from(p, &sum, &difference);
    }
}

/* (p, q) = (2 p, p + q), where q - p has the affine coordinate u: 5M + 4S and a small product. */
CB_INLINE void montgomery_ladder_step(montgomery *p, montgomery *q, const fe *u) {
    fe a, b, da, cb;
    fe_add(&a, &p->u, &p->w);
    fe_sub(&b, &p->u, &p->w);
    fe_sub(&da, &q->u, &q->w);
    fe_add(&cb, &q->u, &q->w);
    fe_mul(&da, &da, &a);
    fe_mul(&cb, &cb, &b);
    fe_sub(&q->w, &da, &cb);
    fe_add(&q->u, &da, &cb);
    fe_sqr(&q->w, &q->w);
    fe_sqr(&q->u, &q->u);
    montgomery_double_from(p, &a, &b);
    fe_mul(&q->w, &q->w, u);
}

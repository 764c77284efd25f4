/* The integers and matrices of the two inversions by division steps. Constant time. */
#pragma once

#include "field/integers/words.h"

/* Those of the field, if it states its size first. */
#ifdef FE_BITS
#define DIVSTEP_WORDS ((FE_BITS + 63) / 64)
#else
#define DIVSTEP_WORDS 4
#endif
enum { DIVSTEP_BITS = 62, DIVSTEP_LIMBS = DIVSTEP_WORDS + 1 };
#define DIVSTEP_MASK (UINT64_MAX >> 2)

/* Radix 2^62. The top limb carries the sign. */
typedef struct {
    int64_t limb[DIVSTEP_LIMBS];
} signed62;

/* 2^62 (f', g') = (u f + v g, q f + r g), with |u| + |v| and |q| + |r| at most 2^62. */
typedef struct {
    int64_t u, v, q, r;
} transition;

CB_INLINE signed62 signed62_from_words(const uint64_t a[DIVSTEP_WORDS]) {
    signed62 r;
#pragma GCC unroll 10
    for (int i = 0; i < DIVSTEP_LIMBS; i++) {
        const uint64_t below = i ? a[i - 1] >> (64 - 2 * i) : 0;
        r.limb[i] = (int64_t)((below | (i < DIVSTEP_WORDS ? a[i] << 2 * i : 0)) & DIVSTEP_MASK);
    }
    return r;
}

CB_INLINE void signed62_to_words(uint64_t r[DIVSTEP_WORDS], const signed62 *a) {
    for (int i = 0; i < DIVSTEP_WORDS; i++)
        r[i] = (uint64_t)a->limb[i] >> 2 * i | (uint64_t)a->limb[i + 1] << (62 - 2 * i);
}

/* a = sign a + times b, for small factors. */
CB_INLINE void signed62_combine(signed62 *a, int64_t sign, const signed62 *b, int64_t times) {
    int128 sum = 0;
    for (int i = 0; i < DIVSTEP_LIMBS; i++) {
        sum += (int128)sign * a->limb[i] + (int128)times * b->limb[i];
        a->limb[i] = i + 1 < DIVSTEP_LIMBS ? (int64_t)((uint64_t)sum & DIVSTEP_MASK) : (int64_t)sum;
        sum >>= DIVSTEP_BITS;
    }
}

/* (a, b) = (t (a, b) + (ma, mb) modulus) / 2^62, where the division is exact. */
CB_INLINE void divsteps_apply(signed62 *a, signed62 *b, transition t, const signed62 *modulus,
                              int64_t ma, int64_t mb) {
    int128 sum_a = 0, sum_b = 0;
#pragma GCC unroll 10
    for (int i = 0; i < DIVSTEP_LIMBS; i++) {
        sum_a +=
            (int128)t.u * a->limb[i] + (int128)t.v * b->limb[i] + (int128)ma * modulus->limb[i];
        sum_b +=
            (int128)t.q * a->limb[i] + (int128)t.r * b->limb[i] + (int128)mb * modulus->limb[i];
        if (i > 0) {
            a->limb[i - 1] = (int64_t)((uint64_t)sum_a & DIVSTEP_MASK);
            b->limb[i - 1] = (int64_t)((uint64_t)sum_b & DIVSTEP_MASK);
        }
        sum_a >>= DIVSTEP_BITS, sum_b >>= DIVSTEP_BITS;
    }
    a->limb[DIVSTEP_LIMBS - 1] = (int64_t)sum_a;
    b->limb[DIVSTEP_LIMBS - 1] = (int64_t)sum_b;
}

/* The multiple of the modulus that makes x d + y e divisible by 2^62. */
CB_INLINE int64_t divsteps_clearing(int64_t x, int64_t d, int64_t y, int64_t e, uint64_t inverse) {
    return (int64_t)(-((uint64_t)x * (uint64_t)d + (uint64_t)y * (uint64_t)e) * inverse &
                     DIVSTEP_MASK);
}

/* (d, e) = t (d, e) / 2^62 mod p, which adds at most p to their sizes. `inverse` is 1/p. */
CB_INLINE void divsteps_apply_modular(signed62 *d, signed62 *e, transition t, const signed62 *p,
                                      uint64_t inverse) {
    divsteps_apply(d, e, t, p, divsteps_clearing(t.u, d->limb[0], t.v, e->limb[0], inverse),
                   divsteps_clearing(t.q, d->limb[0], t.r, e->limb[0], inverse));
}

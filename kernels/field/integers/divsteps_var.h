/* Inversion modulo an odd number below 2^256, by the division steps of Bernstein and Yang
 * ("Fast constant-time gcd computation and modular inversion", 2019), here in variable time. */
#pragma once

#include "field/integers/signed62.h"

/* 62 division steps on the low words. Runs of halvings are taken at once, and between two swaps up
 * to six bits of g are cancelled by one multiple of f. `eta` is the paper's -delta. */
CB_INLINE transition divsteps_var(int64_t *eta_inout, uint64_t f, uint64_t g) {
    uint64_t u = 1, v = 0, q = 0, r = 1;
    int64_t eta = *eta_inout;
    for (int64_t left = DIVSTEP_BITS;;) {
        const int zeros = __builtin_ctzll(g | (uint64_t)1 << left);
        g >>= zeros, u <<= zeros, v <<= zeros, eta -= zeros, left -= zeros;
        if (left == 0)
            break;
        if (eta < 0) {
            const uint64_t old_f = f, old_u = u, old_v = v;
            f = g, u = q, v = r;
            g = -old_f, q = -old_u, r = -old_v;
            eta = -eta;
        }
        const int64_t bits = eta < left ? eta + 1 : left;
        /* f^2 = 1 mod 8, so one Newton step gives -1/f = f (f^2 - 2) mod 64. */
        const uint64_t multiple = g * f * (f * f - 2) & 63 & (((uint64_t)1 << bits) - 1);
        g += multiple * f, q += multiple * u, r += multiple * v;
    }
    *eta_inout = eta;
    return (transition){(int64_t)u, (int64_t)v, (int64_t)q, (int64_t)r};
}

/* r = 1/a mod p, fully reduced, for a < p. The inverse of 0 is 0. */
CB_INLINE void divsteps_invert_var(uint64_t *r, const uint64_t *a, const uint64_t *p) {
    const signed62 modulus = signed62_from_words(p);
    const uint64_t inverse = word_inverse(p[0]);

    /* d a = f and e a = g mod p. It takes 12 rounds or fewer. */
    signed62 f = modulus, g = signed62_from_words(a), d = {{0}}, e = {{1}};
    int64_t eta = -1;
    _Static_assert(DIVSTEP_LIMBS >= 3 && DIVSTEP_LIMBS <= 5, "the loop tests five limbs at most");
    while (g.limb[0] | g.limb[1] | g.limb[2] | g.limb[DIVSTEP_LIMBS - 2] |
           g.limb[DIVSTEP_LIMBS - 1]) {
        const transition t = divsteps_var(&eta, (uint64_t)f.limb[0], (uint64_t)g.limb[0]);
        divsteps_apply(&f, &g, t, &modulus, 0, 0);
        divsteps_apply_modular(&d, &e, t, &modulus, inverse);
    }

    /* f is 1 or -1. */
    signed62_combine(&d, f.limb[DIVSTEP_LIMBS - 1] < 0 ? -1 : 1, &modulus, 0);
    while (d.limb[DIVSTEP_LIMBS - 1] >= 0)
        signed62_combine(&d, 1, &modulus, -1);
    while (d.limb[DIVSTEP_LIMBS - 1] < 0)
        signed62_combine(&d, 1, &modulus, 1);
    signed62_to_words(r, &d);
}

/* Double-and-add-always from the right, as in Massolino et al., section 4: the complete addition
 * also doubles. Constant time in the scalar. */
#pragma once

#include "field/primes.h"
#include "field/montgomery/serial.h"
#include "curve/prime_order.h"

/* The paper's core writes each sum to R1 or to R2, as the bit says. A cache would reveal that
 * address, so here the sum always goes to R1, and a conditional move takes it to R2. */
static void scalar_multiply(affine *r, const uint64_t scalar[SCALAR_WORDS], const affine *p) {
    projective r0, r1, r2;
    projective_from_affine_var(&r0, p);
    projective_from_affine_var(&r2, &AFFINE_IDENTITY);
    for (int i = 0; i < SCALAR_BITS; i++) {
        const uint64_t bit = scalar[i / 64] >> i % 64 & 1;
        point_add(&r1, &r2, &r0);
        fe_select(&r2.x, bit, &r1.x, &r2.x);
        fe_select(&r2.y, bit, &r1.y, &r2.y);
        fe_select(&r2.z, bit, &r1.z, &r2.z);
        point_add(&r0, &r0, &r0);
    }
    affine_from_projective(r, &r2);
}

/* Modulo the order, a bit at a time and in constant time. */
static void scalar_reduce(uint64_t scalar[SCALAR_WORDS]) {
    static const fe order = {{WORDS_OF_ORDER}};
    fe rest = FE_ZERO;
    for (int i = 8 * SCALAR_BYTES - 1; i >= 0; i--) {
        const uint64_t carry = wrapping_add(&rest, &rest, &rest);
        rest.word[0] |= scalar[i / 64] >> i % 64 & 1;
        residue_reduce(&rest, carry, &rest, &order);
    }
    for (int i = 0; i < SCALAR_WORDS; i++)
        scalar[i] = rest.word[i];
}

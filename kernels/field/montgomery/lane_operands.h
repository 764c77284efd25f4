/* The operands of a schedule for AVX2: the field of field/montgomery/field.h in signed limbs of 28
 * bits, with R' = 2^(28 LIMBS) > 64 p. Each product of a step takes one 64-bit lane. Sums and
 * differences are not reduced, and run along the limbs, which needs no shuffle.
 *
 * An operand of magnitude n has limbs of at most n 2^27 and a value of at most 2 n p, in size. */
#pragma once

#include "field/montgomery/field.h"

enum { LIMB_BITS = 28, LIMB_MASK = (1 << LIMB_BITS) - 1, HALF_LIMB = 1 << (LIMB_BITS - 1) };
enum { LIMBS = (FE_BITS + 6 + LIMB_BITS - 1) / LIMB_BITS, QUADS = (LIMBS + 3) / 4 };
enum { LANES = 4, MAX_MAGNITUDE = 4 };

/* Vector types and built-ins stand in for <immintrin.h>, which takes longer to compile than a whole
 * kernel does, and there are 48 of these. */
typedef int32_t quad __attribute__((vector_size(16)));
typedef int32_t quad_pair __attribute__((vector_size(32)));
typedef float shuffled __attribute__((vector_size(32)));
typedef uint64_t lanes __attribute__((vector_size(32)));

/* Limbs from LIMBS upwards are 0. */
typedef struct {
    quad limbs[QUADS];
#ifdef CB_CHECK
    int magnitude;
#endif
} operand;
FE_API_IN_LANES(operand, operand, quad);

typedef struct {
    operand *r;
    const operand *a, *b;
} product_task;

static struct {
    lanes prime[LIMBS], negated_inverse;
    fe r;            /* R' R mod p */
    fe limb_inverse; /* R / 2^28 mod p */
} lane_field;

#ifdef CB_CHECK
CB_OUT_OF_LINE void operand_set_magnitude(operand *a, int magnitude) {
    assert(magnitude <= MAX_MAGNITUDE);
    a->magnitude = magnitude;
    /* The signs of 2 n p - a and 2 n p + a are those of their last carries. */
    int64_t below = 0, above = 0;
    for (int i = 0; i < LIMBS; i++) {
        const int64_t limb = a->limbs[i / 4][i % 4];
        const int64_t limit = (int64_t)lane_field.prime[i][0] * 2 * magnitude;
        assert(-magnitude * HALF_LIMB <= limb && limb <= magnitude * HALF_LIMB);
        below = (below + limit - limb) >> LIMB_BITS, above = (above + limit + limb) >> LIMB_BITS;
    }
    assert(below >= 0 && above >= 0);
}
#else
#define operand_set_magnitude(a, magnitude) ((void)0)
#endif

/* Magnitudes add up, to at most MAX_MAGNITUDE. r may alias a or b. */
INLINE_IF_TIMED void operand_add(operand *r, const operand *a, const operand *b) {
    UNROLLED for (int i = 0; i < QUADS; i++) {
        r->limbs[i] = a->limbs[i] + b->limbs[i];
    }
    operand_set_magnitude(r, a->magnitude + b->magnitude);
}

INLINE_IF_TIMED void operand_sub(operand *r, const operand *a, const operand *b) {
    UNROLLED for (int i = 0; i < QUADS; i++) {
        r->limbs[i] = a->limbs[i] - b->limbs[i];
    }
    operand_set_magnitude(r, a->magnitude + b->magnitude);
}

/* Limbs of at most 2^27 in size, for a < R' / 4. */
static inline void operand_split(operand *r, const fe *a) {
    *r = (operand){.limbs = {{0}}};
    int32_t limb = 0;
    for (int i = 0; i < LIMBS; i++) {
        for (int bit = 0, at = LIMB_BITS * i; bit < LIMB_BITS && at < FE_BITS; bit++, at++)
            limb += (int32_t)(a->word[at / 64] >> at % 64 & 1) << bit;
        const int32_t carry = limb >= HALF_LIMB;
        r->limbs[i / 4][i % 4] = limb - (carry << LIMB_BITS);
        limb = carry;
    }
}

/* r stands for any a < R, with magnitude 1. */
CB_OUT_OF_LINE void operand_from_plain(operand *r, const fe *a) {
    fe scaled;
    fe_mul(&scaled, a, &lane_field.r);
    operand_split(r, &scaled);
    operand_set_magnitude(r, 1);
}

/* r = x R, where a stands for x. */
CB_OUT_OF_LINE void operand_to_fe_var(fe *r, const operand *a) {
    *r = FE_ZERO;
    for (int i = 0; i < LIMBS; i++) {
        const int32_t limb = a->limbs[i / 4][i % 4];
        fe size = {{(uint64_t)(limb < 0 ? -limb : limb)}};
        fe_to_montgomery(&size, &size);
        if (limb < 0)
            fe_sub(r, r, &size);
        else
            fe_add(r, r, &size);
        fe_mul(r, r, &lane_field.limb_inverse);
    }
}

#define operand_to_fe operand_to_fe_var

static inline void operands_start(const fe *prime) {
    field_start(prime);
    fe_power_of_two(&lane_field.r, LIMB_BITS * LIMBS + 64 * FE_WORDS);
    fe_power_of_two(&lane_field.limb_inverse, 64 * FE_WORDS - LIMB_BITS);
    lane_field.negated_inverse = (lanes){0} + field.negated_inverse;
    operand split;
    operand_split(&split, prime);
    for (int i = 0; i < LIMBS; i++)
        lane_field.prime[i] = (lanes){0} + (uint64_t)(int64_t)split.limbs[i / 4][i % 4];
}

/* What the SIMD back ends of 2^255 - 19 share. Each defines the functions declared here. */
#pragma once

#include "field/fp25519/radix51.h"

CB_NEEDS(limb, "the type of a vector of limbs, with LANES and LIMBS");
CB_NEEDS(RADIX_QUARTER_BITS, "four times a limb's bits");

/* The sanitisers would take many seconds to compile the unrolled code. */
#ifdef CB_CHECK
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

typedef struct {
    limb limb[LIMBS];
} fe_lanes;

/* Limb i of one element, as an integer. */
static inline int64_t lane_get(const fe_lanes *a, int i, int lane);
static inline void lane_set(fe_lanes *r, int i, int lane, int64_t value);
CB_INLINE void limbs_mul(limb *h, const fe_lanes *f, const fe_lanes *g);
CB_INLINE void limbs_carry(limb *h);

/* Hides a value from the optimiser, which then keeps to the order of the source. */
CB_INLINE limb pinned(limb a) {
    __asm__ volatile("" : "+x"(a));
    return a;
}

/* Makes the compiler read limbs again where they lie, and not copy them to the stack. */
CB_INLINE const fe_lanes *reloaded(const fe_lanes *a) {
    __asm__ volatile("" : "+r"(a));
    return a;
}

CB_INLINE int limb_start(int i) {
    return (RADIX_QUARTER_BITS * i + 3) / 4;
}
CB_INLINE int limb_bits(int i) {
    return limb_start(i + 1) - limb_start(i);
}

/* For checks: the largest limb, in units of half its radix. */
static inline double largest_limb(const fe_lanes *a, int lane) {
    double largest = 0;
    for (int i = 0; i < LIMBS; i++) {
        const double size =
            __builtin_fabs((double)lane_get(a, i, lane)) / (1 << (limb_bits(i) - 1));
        largest = size > largest ? size : largest;
    }
    return largest;
}

CB_INLINE void lanes_store(fe_lanes *r, const limb *h) {
    UNROLLED for (int i = 0; i < LIMBS; i++) r->limb[i] = h[i];
}

/* These three are called through the macros below, and r may alias an operand. An argument in a
 * vector register stops gcc from putting `vzeroupper` before and after each call. */
CB_OUT_OF_LINE void multiply_only(fe_lanes *r, const fe_lanes *f, const fe_lanes *g, limb any) {
    limb h[LIMBS];
    pinned(any);
    limbs_mul(h, f, g);
    lanes_store(r, h);
}

CB_OUT_OF_LINE void carry_only(fe_lanes *r, const fe_lanes *a, limb any) {
    limb h[LIMBS];
    pinned(any);
    UNROLLED for (int i = 0; i < LIMBS; i++) h[i] = a->limb[i];
    limbs_carry(h);
    lanes_store(r, h);
}

CB_OUT_OF_LINE void multiply_and_carry(fe_lanes *r, const fe_lanes *f, const fe_lanes *g,
                                       limb any) {
    limb h[LIMBS];
    pinned(any);
    limbs_mul(h, f, g);
    limbs_carry(h);
    lanes_store(r, h);
}

#define lanes_mul_uncarried(r, f, g) multiply_only(r, f, g, pinned((limb){0}))
#define lanes_carry(r, a) carry_only(r, a, pinned((limb){0}))
#define lanes_mul(r, f, g) multiply_and_carry(r, f, g, pinned((limb){0}))

/* In: LANES elements as `fe_decode_var` leaves them, with limbs below 2^51. Out: carried. */
CB_OUT_OF_LINE void lanes_from_elements(fe_lanes *r, const fe *elements) {
    *r = (fe_lanes){0};
    for (int lane = 0; lane < LANES; lane++) {
        const uint64_t *word = elements[lane].limb;
        UNROLLED for (int i = 0; i < LIMBS; i++) {
            const int at = limb_start(i) / 51, shift = limb_start(i) % 51;
            CB_REQUIRE(word[at] >> 51 == 0);
            const uint64_t bits = word[at] >> shift | (at < 4 ? word[at + 1] << (51 - shift) : 0);
            lane_set(r, i, lane, (int64_t)(bits & ((1U << limb_bits(i)) - 1)));
        }
    }
    lanes_carry(r, r);
}

/* In: size up to 7, so that adding 8 p makes the value positive. Out: magnitude 1. */
CB_OUT_OF_LINE void element_from_lane(fe *r, const fe_lanes *a, int lane) {
    CB_REQUIRE(largest_limb(a, lane) <= 7);
    int128 column[5] = {-8 * 19, 0, 0, 0, (int128)8 << 51}, carry = 0;
    UNROLLED for (int i = 0; i < LIMBS; i++) {
        column[limb_start(i) / 51] += lane_get(a, i, lane) * ((int128)1 << limb_start(i) % 51);
    }
    UNROLLED for (int i = 0; i < 5; i++) {
        carry += column[i];
        r->limb[i] = (uint64_t)carry & FE_MASK;
        carry >>= 51;
    }
    r->limb[0] += 19 * (uint64_t)carry;
    FE_SET_MAGNITUDE(r, 1);
}

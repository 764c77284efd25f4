/* The field of p = 2^255 - 19 in five limbs of 51 bits, with schoolbook products.
 *
 * An element has *magnitude* m if its limbs are at most m (2^51 + 2^18). Products, constants and
 * decoded elements have magnitude 1. Sums are not carried. The checking build tracks magnitudes,
 * so that it catches a formula that would overflow only on the worst input. */
#pragma once

#include "field/api.h"
#include "field/integers/words.h"

enum { FE_BYTES = 32, FE_WORDS = 4, FE_LIMBS = 5, FE_MAX_MAGNITUDE = 8 };

struct fe {
    uint64_t limb[FE_LIMBS];
#ifdef CB_CHECK
    unsigned excess; /* the magnitude less 1 */
#endif
};

#define FE_MASK (((uint64_t)1 << 51) - 1)

static const fe FE_ZERO = {.limb = {0}}, FE_ONE = {.limb = {1}};
static const uint64_t FE_MODULUS[FE_WORDS] = {-(uint64_t)19, UINT64_MAX, UINT64_MAX, INT64_MAX};

#ifdef CB_CHECK
#define FE_PRODUCT CB_OUT_OF_LINE
#define FE_MAGNITUDE(a) ((a)->excess + 1)
#define FE_SET_MAGNITUDE(r, m) fe_set_magnitude(r, m)
static inline void fe_set_magnitude(fe *r, unsigned magnitude) {
    r->excess = magnitude - 1;
    for (int i = 0; i < FE_LIMBS; i++)
        assert(r->limb[i] <= magnitude * (FE_MASK + 1 + (1 << 18)));
}
#else
#define FE_PRODUCT CB_INLINE
#define FE_SET_MAGNITUDE(r, m) ((void)0)
#endif

/* Spelled out, since vector loads of limbs that were just stored one by one would stall. */
#define FE_EACH_LIMB(step) step(0) step(1) step(2) step(3) step(4)
CB_INLINE uint64_t fe_opaque(uint64_t value) {
    __asm__("" : "+r"(value));
    return value;
}

/* The magnitudes add up. */
CB_INLINE void fe_add(fe *r, const fe *a, const fe *b) {
#define FE_STEP(i) r->limb[i] = fe_opaque(a->limb[i] + b->limb[i]);
    FE_EACH_LIMB(FE_STEP)
#undef FE_STEP
    FE_SET_MAGNITUDE(r, FE_MAGNITUDE(a) + FE_MAGNITUDE(b));
}

CB_INLINE void fe_times3(fe *r, const fe *a) {
    fe twice;
    fe_add(&twice, a, a);
    fe_add(r, &twice, a);
}

/* For b of magnitude at most `bound`. Out: that of a, plus bound + 1. */
CB_INLINE void fe_sub_bounded(fe *r, const fe *a, const fe *b, unsigned bound) {
    CB_REQUIRE(FE_MAGNITUDE(b) <= bound);
#define FE_STEP(i)                                                                                 \
    r->limb[i] = fe_opaque(a->limb[i] + (bound + 1) * (FE_MASK - ((i) ? 0 : 18)) - b->limb[i]);
    FE_EACH_LIMB(FE_STEP)
#undef FE_STEP
    FE_SET_MAGNITUDE(r, FE_MAGNITUDE(a) + bound + 1);
}

/* For b of magnitude 1. Out: that of a, plus 2. */
CB_INLINE void fe_sub(fe *r, const fe *a, const fe *b) {
    fe_sub_bounded(r, a, b, 1);
}

/* In: magnitude up to 2^12. Out: 1. */
CB_INLINE void fe_carry(fe *r, const fe *a) {
    const fe in = *a;
#define FE_STEP(i)                                                                                 \
    r->limb[i] =                                                                                   \
        fe_opaque((in.limb[i] & FE_MASK) + ((i) ? 1 : 19) * (in.limb[((i) + 4) % 5] >> 51));
    FE_EACH_LIMB(FE_STEP)
#undef FE_STEP
    FE_SET_MAGNITUDE(r, 1);
}

/* In: magnitude up to 8. Out: 1. */
CB_INLINE void fe_negate(fe *r, const fe *a) {
    fe_sub_bounded(r, &FE_ZERO, a, FE_MAX_MAGNITUDE);
    fe_carry(r, r);
}

/* At magnitude 8 a column is about 77 * 2^108 at most, so its top fits a word. The last is about
 * 5 * 2^108, so 19 times its top does too. Two short rounds overlap better than one long chain. */
CB_INLINE void fe_from_columns(fe *r, uint128 t0, uint128 t1, uint128 t2, uint128 t3, uint128 t4) {
    const fe once = {.limb = {((uint64_t)t0 & FE_MASK) + 19 * (uint64_t)(t4 >> 51),
                              ((uint64_t)t1 & FE_MASK) + (uint64_t)(t0 >> 51),
                              ((uint64_t)t2 & FE_MASK) + (uint64_t)(t1 >> 51),
                              ((uint64_t)t3 & FE_MASK) + (uint64_t)(t2 >> 51),
                              ((uint64_t)t4 & FE_MASK) + (uint64_t)(t3 >> 51)}};
    fe_carry(r, &once);
}

CB_INLINE uint128 fe_dot3(uint64_t a0, uint64_t b0, uint64_t a1, uint64_t b1, uint64_t a2,
                          uint64_t b2) {
    return (uint128)a0 * b0 + (uint128)a1 * b1 + (uint128)a2 * b2;
}

CB_INLINE uint128 fe_dot5(const uint64_t *a, uint64_t b0, uint64_t b1, uint64_t b2, uint64_t b3,
                          uint64_t b4) {
    return fe_dot3(a[0], b0, a[1], b1, a[2], b2) + (uint128)a[3] * b3 + (uint128)a[4] * b4;
}

/* In: magnitudes up to 8. Out: 1. */
FE_PRODUCT void fe_mul(fe *r, const fe *a, const fe *b) {
    CB_REQUIRE(FE_MAGNITUDE(a) <= FE_MAX_MAGNITUDE && FE_MAGNITUDE(b) <= FE_MAX_MAGNITUDE);
    const uint64_t *f = a->limb, *g = b->limb;
    const uint64_t h1 = 19 * g[1], h2 = 19 * g[2], h3 = 19 * g[3], h4 = 19 * g[4];
    fe_from_columns(r, fe_dot5(f, g[0], h4, h3, h2, h1), fe_dot5(f, g[1], g[0], h4, h3, h2),
                    fe_dot5(f, g[2], g[1], g[0], h4, h3), fe_dot5(f, g[3], g[2], g[1], g[0], h4),
                    fe_dot5(f, g[4], g[3], g[2], g[1], g[0]));
}

/* In: magnitude up to 8. Out: 1. */
FE_PRODUCT void fe_sqr(fe *r, const fe *a) {
    CB_REQUIRE(FE_MAGNITUDE(a) <= FE_MAX_MAGNITUDE);
    const uint64_t *f = a->limb;
    const uint64_t d0 = 2 * f[0], d1 = 2 * f[1], d2 = 2 * f[2], h3 = 19 * f[3], h4 = 19 * f[4];
    fe_from_columns(r, fe_dot3(f[0], f[0], d1, h4, d2, h3), fe_dot3(d0, f[1], d2, h4, f[3], h3),
                    fe_dot3(d0, f[2], f[1], f[1], 2 * f[3], h4),
                    fe_dot3(d0, f[3], d1, f[2], f[4], h4), fe_dot3(d0, f[4], d1, f[3], f[2], f[2]));
}

/* In: magnitude up to 2^12. Out: 1. */
FE_PRODUCT void fe_mul_small(fe *r, const fe *a, uint32_t factor) {
    const uint64_t *f = a->limb;
    fe_from_columns(r, (uint128)f[0] * factor, (uint128)f[1] * factor, (uint128)f[2] * factor,
                    (uint128)f[3] * factor, (uint128)f[4] * factor);
}

/* Both get the larger magnitude. */
CB_INLINE void fe_swap_if(fe *a, fe *b, fe_mask mask) {
    mask = fe_opaque(mask);
#define FE_STEP(i)                                                                                 \
    {                                                                                              \
        const uint64_t change = fe_opaque((a->limb[i] ^ b->limb[i]) & mask);                       \
        a->limb[i] ^= change, b->limb[i] ^= change;                                                \
    }
    FE_EACH_LIMB(FE_STEP)
#undef FE_STEP
#ifdef CB_CHECK
    a->excess = b->excess = a->excess > b->excess ? a->excess : b->excess;
#endif
}

/* Ignores bit 255. */
static inline void fe_from_words(fe *r, const uint64_t *w) {
    *r = (fe){.limb = {w[0] & FE_MASK, (w[0] >> 51 | w[1] << 13) & FE_MASK,
                       (w[1] >> 38 | w[2] << 26) & FE_MASK, (w[2] >> 25 | w[3] << 39) & FE_MASK,
                       w[3] >> 12 & FE_MASK}};
}

/* The residue below p. In: magnitude up to 2^12. */
CB_OUT_OF_LINE void fe_to_words(uint64_t *w, const fe *a) {
    fe carried;
    fe_carry(&carried, a);
    uint64_t *f = carried.limb, reaches_p = 19;
    for (int i = 0; i < FE_LIMBS; i++)
        reaches_p = (f[i] + reaches_p) >> 51;
    uint64_t carry = 19 * reaches_p;
    for (int i = 0; i < FE_LIMBS; i++) {
        f[i] += carry;
        carry = f[i] >> 51;
        f[i] &= FE_MASK;
    }
    for (int i = 0; i < FE_WORDS; i++)
        w[i] = f[i] >> 13 * i | f[i + 1] << (51 - 13 * i);
}

static inline bool fe_is_zero(const fe *a) {
    uint64_t w[FE_WORDS];
    fe_to_words(w, a);
    return words_are_zero(w, FE_WORDS);
}

/* For b of magnitude up to 8. */
static inline bool fe_equal_var(const fe *a, const fe *b) {
    fe difference;
    fe_sub_bounded(&difference, a, b, FE_MAX_MAGNITUDE);
    return fe_is_zero(&difference);
}

/* Big-endian. Refuses p and above, which takes variable time: for public values. */
static inline bool fe_decode_var(fe *r, const uint8_t *bytes) {
    uint64_t w[FE_WORDS];
    words_from_bytes(w, bytes, FE_BYTES);
    fe_from_words(r, w);
    return words_less_var(w, FE_MODULUS, FE_WORDS);
}

static inline void fe_encode(uint8_t *bytes, const fe *a) {
    uint64_t w[FE_WORDS];
    fe_to_words(w, a);
    words_to_bytes(bytes, w, FE_BYTES);
}

#define fe_encode_var fe_encode

/* r = a^(2^squarings) b. */
CB_OUT_OF_LINE void fe_sqr_then_mul(fe *r, const fe *a, int squarings, const fe *b) {
    fe power = *a;
    while (squarings--)
        fe_sqr(&power, &power);
    fe_mul(r, &power, b);
}

/* r = a^(2^250 - 1) and a11 = a^11, from which inverses and square roots are a few steps away. */
CB_OUT_OF_LINE void fe_power_250_ones(fe *r, fe *a11, const fe *a) {
    fe a2, a9, ones5, ones10, ones50, t;
    fe_sqr_then_mul(&a2, a, 0, a);
    fe_sqr_then_mul(&a9, &a2, 2, a);
    fe_sqr_then_mul(a11, &a9, 0, &a2);
    fe_sqr_then_mul(&ones5, a11, 1, &a9);
    fe_sqr_then_mul(&ones10, &ones5, 5, &ones5);
    fe_sqr_then_mul(&t, &ones10, 10, &ones10);
    fe_sqr_then_mul(&t, &t, 20, &t);
    fe_sqr_then_mul(&ones50, &t, 10, &ones10);
    fe_sqr_then_mul(&t, &ones50, 50, &ones50);
    fe_sqr_then_mul(&t, &t, 100, &t);
    fe_sqr_then_mul(r, &t, 50, &ones50);
}

/* a^(p - 2), so the inverse of 0 is 0. In: magnitude up to 8. Out: 1. */
static inline void fe_invert(fe *r, const fe *a) {
    fe ones, a11;
    fe_power_250_ones(&ones, &a11, a);
    fe_sqr_then_mul(r, &ones, 5, &a11);
}

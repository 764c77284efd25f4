/* Tables and affine points for formula/simd_complete_avx2.h. */
#pragma once

#include "curve/parameters.h"
#include "formula/signed_digit.h"
#include "formula/simd_complete_avx2.h"

typedef struct {
    uint64_t x[FE_WORDS], y[FE_WORDS];
} affine;

/* Two limbs share each lane, which halves a look-up. */
enum { LIMB_PAIRS = (LIMBS + 1) / 2 };
typedef struct {
    naturals pair[LIMB_PAIRS];
    BOUNDS(doubles bound[LIMBS];)
} table_entry;

static vfe ones, from_affine_factors, to_affine_factors;
static point identity;
static table_entry identity_entry;

CB_OUT_OF_LINE void entry_from_point(table_entry *r, const point *p) {
    BOUNDS(vfe_check(p); EACH_LIMB(i) { r->bound[i] = p->bound[i]; })
    for (int i = 0; i < LIMBS; i += 2) {
        const naturals high = i + 1 < LIMBS ? (naturals)p->limb[i + 1] << 32 : (naturals){0};
        r->pair[i / 2] = ((naturals)p->limb[i] & UINT32_MAX) | high;
    }
}

/* r = digit P, reading all of table = P, 2 P, ..., count P. */
CB_OUT_OF_LINE void point_look_up(point *r, const table_entry *table, int count,
                                  signed_digit digit) {
    const integers wanted = opaque_lanes((integers){0} + digit.size);
    naturals found[LIMB_PAIRS] = {0};
    BOUNDS(EACH_LIMB(i) { r->bound[i] = (doubles){0}; })
#pragma GCC unroll 1
    for (int multiple = 0; multiple <= count; multiple++) {
        const table_entry *entry = multiple ? &table[multiple - 1] : &identity_entry;
        const naturals mask = (naturals)opaque_lanes(wanted == multiple);
        UNROLL for (int i = 0; i < LIMB_PAIRS; i++) {
            found[i] |= entry->pair[i] & mask;
        }
        BOUNDS(EACH_LIMB(i) { r->bound[i] = larger(r->bound[i], entry->bound[i]); })
    }
    const limbs signs = (opaque_lanes((integers){0} - digit.is_negative) & TIMES(0, -2, 0, 0)) + 1;
    EACH_LIMB(i) {
        r->limb[i] = limbs_times(signs, (limbs)(found[i / 2] >> i % 2 * 32));
    }
}

static const char *formulas_start(void) {
    static const uint64_t B[FE_WORDS] = {WORDS_OF_B};
    vfe r_squared;
    vfe_start();
    VFE_FROM_WORDS(&identity, WORDS_ZERO, WORDS_ONE, WORDS_ZERO, WORDS_ZERO);
    entry_from_point(&identity_entry, &identity);
    VFE_FROM_WORDS(&ones, WORDS_ONE, WORDS_ONE, WORDS_ONE, WORDS_ONE);
    vfe_mul(&r_squared, &ones, &ones);
    vfe_mul(&r_squared, &r_squared, &ones);
    vfe_invert_lane(&r_squared, &r_squared, 0);
    VFE_FROM_WORDS(&curve_b, B, B, B, B);
    vfe_mul(&curve_b, &curve_b, &r_squared);
    from_affine_factors = to_affine_factors = ones;
#ifdef WORDS_OF_Z
    /* The map to a = -3 multiplies b by z^6, and a point by (z^2, z^3, 1). Back, it is (z, 1, z^3).
     */
    static const uint64_t Z[FE_WORDS] = {WORDS_OF_Z};
    vfe step;
    for (int i = 0; i < 3; i++) {
        VFE_FROM_WORDS(&step, i < 2 ? Z : WORDS_ONE, Z, WORDS_ONE, WORDS_ONE);
        vfe_mul(&from_affine_factors, &from_affine_factors, &step);
        VFE_FROM_WORDS(&step, i < 1 ? Z : WORDS_ONE, WORDS_ONE, Z, WORDS_ONE);
        vfe_mul(&to_affine_factors, &to_affine_factors, &step);
    }
    VFE_FROM_WORDS(&step, Z, Z, Z, Z);
    vfe_mul(&step, &step, &r_squared);
    for (int i = 0; i < 6; i++)
        vfe_mul(&curve_b, &curve_b, &step);
#endif
    return NULL;
}

/* Branches on whether p is the identity. */
static inline void point_from_affine_var(point *r, const affine *p) {
    VFE_FROM_WORDS(r, p->x, p->y, WORDS_ONE, WORDS_ZERO);
    vfe_mul(r, r, &from_affine_factors);
    slice carry = NO_CARRY;
    EACH_SLICE(i) {
        const slice s = slice_of(r, i), z = times(TIMES(0, 0, 0, 1), SHUFFLE(s, 2, 2, 2, 2));
        put(r, i, carried(plus(SHUFFLE(s, 0, 1, 2, 0), z), i, &carry));
    }
    if (words_are_zero(p->x, FE_WORDS) && words_are_zero(p->y, FE_WORDS))
        *r = identity;
}

/* The inverse of 0 is 0, so the identity comes out as (0, 0). A product by 1 divides Z by R, as the
 * last product divides X and Y. */
static inline void affine_from_point(affine *r, const point *p) {
    vfe t, inverse;
    vfe_mul(&t, p, &to_affine_factors);
    vfe_mul(&inverse, &t, &ones);
    vfe_invert_lane(&inverse, &inverse, 2);
    vfe_mul(&t, &t, &inverse);
    vfe_to_words(r->x, &t, 0);
    vfe_to_words(r->y, &t, 1);
}

/* X^3 - Y^2 Z + b Z^3 - 3 X Z^2 = 0. */
static inline bool affine_is_on_curve_var(const affine *p) {
    point whole;
    vfe squares, factors;
    point_from_affine_var(&whole, p);
    VFE_SHUFFLE(&squares, &whole, 0, 1, 2, 2)
    vfe_sqr(&squares, &squares);
    vfe_mul(&factors, &whole, &curve_b);
    VFE_MERGE(&factors, &whole, &factors, 0, 2, 6, 0)
    vfe_mul(&squares, &squares, &factors);
    EACH_SLICE(i) {
        const slice terms = times(TIMES(1, -1, 1, -3), slice_of(&squares, i));
        const slice pairs = plus(terms, SHUFFLE(terms, 1, 0, 3, 2));
        put(&squares, i, plus(pairs, SHUFFLE(pairs, 2, 3, 0, 1)));
    }
    return vfe_zero_mask(&squares, 0);
}

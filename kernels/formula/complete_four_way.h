/* The complete formulas of Renes, Costello and Batina for a = -3 and a small CURVE_B, each in three
 * batches of four products and four carries (Sprenkels, algorithms 5.1 and 5.2, whose names these
 * are). Constant time. Sizes are in brackets. */
#pragma once

#include "curve/encoding.h"
#include "formula/signed_digit.h"

CB_NEEDS(CURVE_B, "the curve's b as a small integer");
CB_NEEDS(PACKED_LIMBS, "a four-way back end of field/fp25519/");

/* The lanes are X [2], Y [2], Z [2] and Z again. */
typedef fe_lanes point;
enum { LANE_X, LANE_Y, LANE_Z };

typedef struct {
    limb packed[PACKED_LIMBS];
} table_entry;

/* Lanes cross by way of memory, where the products already lie: these loads use no shuffle unit.
 * The last operand tells the compiler that they read more than the byte they name. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_LANE_LOAD(name, instruction)                                                        \
    CB_INLINE limb name(const fe_lanes *a, int i, int lane) {                                      \
        const char *bytes = (const char *)&a->limb[i];                                             \
        limb r;                                                                                    \
        __asm__(instruction : "=x"(r) : "m"(bytes[8 * lane]), "m"(a->limb[i]));                    \
        return r;                                                                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE_LANE_LOAD(spread, "vbroadcastsd %1, %0")        /* a a a a */
DEFINE_LANE_LOAD(spread_pair, "vbroadcastf128 %1, %0") /* a b a b */
DEFINE_LANE_LOAD(low_twice, "vmovddup %1, %x0")        /* a a 0 0 */
DEFINE_LANE_LOAD(low_pair, "vmovapd %1, %x0")          /* a b 0 0 */

enum { L0 = 1, L1 = 2, L2 = 4, L3 = 8 };

CB_INLINE limb combination(limb a, limb a_factors, limb b, limb b_factors, limb c, limb c_factors) {
    return limb_add(limb_add(limb_mul(a, a_factors), limb_mul(b, b_factors)),
                    limb_mul(c, c_factors));
}

/* r may alias p. */
CB_OUT_OF_LINE void point_double(point *r, const point *p) {
    fe_lanes f, g, first, linear, second, third;
    limb h[LIMBS];

    UNROLLED for (int i = 0; i < LIMBS; i++) {
        g.limb[i] = limb_blend(spread(p, i, LANE_X), spread(p, i, LANE_Z), L1 | L2);
    }
    lanes_mul(&first, p, &g); /* v1 = X X, v28 = Y Z, v3 = Z Z, v6 = Z X */

    UNROLLED for (int i = 0; i < LIMBS; i++) {
        const limb v6_or_v1 = limb_blend(spread(&first, i, 3), spread(&first, i, 0), L3);
        h[i] =
            combination(first.limb[i], limb_of(-3, 8, 0, 0), spread(&first, i, 2),
                        limb_of(-9, 0, 3 * CURVE_B, -3), v6_or_v1, limb_of(6 * CURVE_B, 0, -6, 3));
    }
    limbs_carry_multiple(h);
    lanes_store(&linear, h); /* v22, v34, v11, v25 */

    UNROLLED for (int i = 0; i < LIMBS; i++) {
        const limb v28_v25 = limb_blend(spread(&first, i, 1), spread(&linear, i, 3), L1);
        const limb with_x_y = limb_blend(v28_v25, spread_pair(p, i, LANE_X), L2 | L3);
        f.limb[i] = limb_mul(with_x_y, limb_of(-2, 1, 2, 1));
        g.limb[i] = limb_blend(spread(&linear, i, 0), spread(p, i, LANE_Y), L2 | L3);
    }
    lanes_mul(&second, &f, &g); /* -v30, v26, v5 [4 by 2], v2 */

    UNROLLED for (int i = 0; i < LIMBS; i++) {
        const limb v2 = spread(&second, i, 3), v11 = low_twice(&linear, i, 2);
        const limb v5_v13 = limb_blend(spread(&second, i, 2), limb_add(v2, v11), L1);
        f.limb[i] = limb_blend(v5_v13, spread(&linear, i, 1), L2 | L3);
        g.limb[i] = limb_sub(v2, v11);
    }
    lanes_mul(&third, &f, &g); /* v15, v14, v32, v32 */

    UNROLLED for (int i = 0; i < LIMBS; i++) {
        r->limb[i] = limb_add(low_pair(&second, i, 0), third.limb[i]);
    }
}

/* X, Y, Z, X + Z */
CB_INLINE limb first_factors(const point *p, int i) {
    return limb_add(p->limb[i], limb_blend((limb){0}, spread(p, i, LANE_X), L3));
}

/* X + Y, Y + Z, and the high lanes of a + b */
CB_INLINE limb second_factors(const point *p, int i, limb a, limb b) {
    const limb x_z = limb_blend(p->limb[i], spread(p, i, LANE_Z), L1);
    return limb_add(limb_blend(x_z, a, L2 | L3), limb_blend(spread(p, i, LANE_Y), b, L2 | L3));
}

/* r may alias p or q. q comes from `point_from_affine_var` or from a table. */
CB_OUT_OF_LINE void point_add(point *r, const point *p, const point *q) {
    fe_lanes f, g, first, linear, second, third;
    limb h[LIMBS];

    UNROLLED for (int i = 0; i < LIMBS; i++) {
        f.limb[i] = first_factors(p, i);
        g.limb[i] = first_factors(q, i);
    }
    lanes_mul(&first, &f, &g); /* v1, v2, v3, v16 [4 by 4] */

    enum { B0 = 3 * CURVE_B, B1 = B0 + 3, B3 = B0 + 9 };
    UNROLLED for (int i = 0; i < LIMBS; i++) {
        h[i] = combination(spread(&first, i, 0), limb_of(3, 3, -B1, -3), spread(&first, i, 2),
                           limb_of(-3, B1, -B3, -B1), spread(&first, i, 3), limb_of(0, -3, B0, 3));
    }
    limbs_carry_multiple(h);
    lanes_store(&linear, h); /* v34, -v22, v31, v22 */

    UNROLLED for (int i = 0; i < LIMBS; i++) {
        const limb v2 = limb_blend((limb){0}, spread(&first, i, 1), L3);
        f.limb[i] = second_factors(p, i, linear.limb[i], v2);
        g.limb[i] = second_factors(q, i, spread_pair(&linear, i, 0), v2);
    }
    lanes_mul(&second, &f, &g); /* v6 [4 by 4], v11 [4 by 4], v36, v37 */

    UNROLLED for (int i = 0; i < LIMBS; i++) {
        const limb v2 = spread(&first, i, 1);
        const limb v1_v3 = limb_blend(spread(&first, i, 0), spread(&first, i, 2), L1 | L3);
        f.limb[i] = limb_sub(spread_pair(&second, i, 0), limb_add(v1_v3, v2)); /* v8, v13 [3] */
        const limb v22_v31 = limb_blend(spread(&linear, i, 3), spread(&linear, i, 2), L1);
        g.limb[i] = limb_add(limb_blend(v22_v31, spread_pair(&linear, i, 0), L2 | L3),
                             limb_blend((limb){0}, v2, L0 | L3)); /* v24, v31, v34, v23 */
    }
    lanes_mul(&third, &f, &g); /* v39, v35, v42, v41 */

    UNROLLED for (int i = 0; i < LIMBS; i++) {
        const limb swapped = (limb)_mm256_permute_pd((__m256d)third.limb[i], L0 | L2);
        const limb left = limb_blend(third.limb[i], spread(&second, i, 2), L1);
        const limb right = limb_blend(swapped, spread(&second, i, 3), L1);
        r->limb[i] = limb_add(left, limb_mul(right, limb_of(-1, 1, 1, 1)));
    }
}

CB_INLINE void entry_from_point(table_entry *r, const point *p) {
    limbs_pack(r->packed, p);
}

/* r = digit P, reading all of table = P, 2 P, ..., count P. */
CB_OUT_OF_LINE void point_look_up(point *r, const table_entry *table, int count,
                                  signed_digit digit) {
    const int size = digit.size;
    const limb wanted = limb_of(size, size, size, size);
    limb index = {0}, found[PACKED_LIMBS] = {0};
    found[0] =
        (limb)_mm256_and_pd((__m256d)limb_equal(index, wanted), (__m256d)limb_of(0, 1, 0, 0));
    for (int entry = 0; entry < count; entry++) {
        index = limb_add(index, limb_of(1, 1, 1, 1));
        const __m256d mask = (__m256d)pinned(limb_equal(index, wanted));
        UNROLLED for (int i = 0; i < PACKED_LIMBS; i++) {
            const __m256d masked = _mm256_and_pd(mask, (__m256d)table[entry].packed[i]);
            found[i] = pinned((limb)_mm256_or_pd((__m256d)found[i], masked));
        }
    }
    const limb signs = limb_of(1, 1 - 2 * digit.is_negative, 1, 1);
    UNROLLED for (int i = 0; i < LIMBS; i++) r->limb[i] = limb_mul(limb_unpack(found, i), signs);
}

static inline void point_from_affine_var(point *r, const affine *p) {
    const bool is_identity = affine_is_identity_var(p);
    const fe z = is_identity ? FE_ZERO : FE_ONE;
    lanes_from_elements(r, (fe[]){p->x, is_identity ? FE_ONE : p->y, z, z});
}

static inline void affine_from_point(affine *r, const point *p) {
    fe x, y, z;
    element_from_lane(&x, p, LANE_X);
    element_from_lane(&y, p, LANE_Y);
    element_from_lane(&z, p, LANE_Z);
    affine_from_homogeneous(r, &x, &y, &z);
}

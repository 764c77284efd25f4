/* The complete formulas of Renes, Costello and Batina for y^2 = x^3 - 3 x + b, in four lanes.
 *
 * A point keeps W = b Z as a fourth coordinate. With D = 2 X - W, that leaves two levels of
 * products where the formulas have three, and an addition is the polar form of a doubling. Every
 * term is homogeneous, so Montgomery products need no change of domain. */
#pragma once

#include "field/vector.h"
#include "formula/signed_digit.h"

/* Carried, as (X, Z, W, Y). */
typedef vfe point, table_entry;

typedef struct {
    uint64_t x[FE_WORDS], y[FE_WORDS];
} affine;

/* Factors for (X, Z, Z, Y) and for (X, Z, W, Y). */
static vfe w_factors, entry_factors, exit_factors;
static vfe ones, identity;

static const char *formulas_start(void) {
    static const uint64_t B[FE_WORDS] = {WORDS_OF_B};
    VFE_FROM_WORDS(&ones, WORDS_ONE, WORDS_ONE, WORDS_ONE, WORDS_ONE);
    VFE_FROM_WORDS(&identity, WORDS_ZERO, WORDS_ZERO, WORDS_ZERO, WORDS_ONE);
    VFE_FROM_WORDS(&w_factors, WORDS_ONE, WORDS_ONE, B, WORDS_ONE);
    entry_factors = w_factors, exit_factors = ones;
#ifdef WORDS_OF_Z
    /* Multiplies the lanes by (z^2, 1, z^6, z^3) on entry, and by (z, z^3, 1, 1) on exit. */
    static const uint64_t Z[FE_WORDS] = {WORDS_OF_Z};
    vfe step;
    for (int i = 0; i < 6; i++) {
        VFE_FROM_WORDS(&step, i < 2 ? Z : WORDS_ONE, WORDS_ONE, Z, i < 3 ? Z : WORDS_ONE);
        vfe_mul_carried(&entry_factors, &entry_factors, &step);
        VFE_FROM_WORDS(&step, i < 1 ? Z : WORDS_ONE, i < 3 ? Z : WORDS_ONE, WORDS_ONE, WORDS_ONE);
        vfe_mul_carried(&exit_factors, &exit_factors, &step);
    }
    VFE_SHUFFLE(&w_factors, &entry_factors, 1, 1, 2, 1)
#endif
    return NULL;
}
#define KERNEL_START formulas_start

/* Called, not inlined, so that the main loop fits the cache of decoded instructions. */
CB_OUT_OF_LINE void product_of(vfe *r, const vfe *a, const vfe *b) {
    vfe_mul(r, a, b);
}

CB_OUT_OF_LINE void sum_of_products(vfe *r, const vfe *a, const vfe *b, const vfe *c,
                                    const vfe *d) {
    vfe_mul_add(r, a, b, c, d);
}

typedef struct {
    vfe y, xzxz, xzdd;
} operands;

VFE_INLINE void operands_from_point(operands *r, const point *p) {
    vfe x, w;
    VFE_SHUFFLE(&r->y, p, 3, 3, 3, 3)
    VFE_SHUFFLE(&r->xzxz, p, 0, 1, 0, 1)
    VFE_SHUFFLE(&x, &r->xzxz, 0, 1, 2, 2)
    VFE_SHUFFLE(&w, p, 0, 0, 2, 2)
    vfe_times(&x, TIMES(1, 1, 2, 2), &x);
    vfe_add_times(&r->xzdd, &x, TIMES(0, 0, -1, -1), &w);
}

/* From the wide by_y = (XY, YZ, YW, YY) and rest = (XX, ZZ, XD, ZD). With m = XX - ZZ,
 * v = 3 m - 2 XD and s, t = YY +- 3 ZD:
 *     X' = 2 XY s - 6 YZ v    Z' = 2 YZ t + 6 XY m    Y' = s t + 9 m v
 * and, in a doubling, W' = 8 YW YY. The result is wide. */
VFE_INLINE void second_level(point *r, const vfe *by_y, const vfe *rest) {
    vfe first, sts, vmmv, third, t, u;
    vfe_times(&first, TIMES(2, 2, 8, 1), by_y);
    vfe_add_times(&first, &first, TIMES(0, 0, 0, -3), rest);
    vfe_carry(&first, &first);

    VFE_SHUFFLE(&t, by_y, 3, 3, 3, 3)
    VFE_SHUFFLE(&u, rest, 3, 3, 3, 3)
    vfe_add_times(&sts, &t, TIMES(3, -3, 0, 3), &u);
    vfe_carry(&sts, &sts);

    VFE_SHUFFLE(&t, rest, 1, 0, 3, 2)
    vfe_sub(&t, rest, &t);
    VFE_SHUFFLE(&t, &t, 0, 0, 0, 0)
    VFE_SHUFFLE(&u, rest, 2, 2, 2, 2)
    vfe_times(&t, TIMES(3, 1, 1, 3), &t);
    vfe_add_times(&vmmv, &t, TIMES(-2, 0, 0, -2), &u);
    vfe_carry(&vmmv, &vmmv);

    VFE_MERGE(&third, &first, &vmmv, 0, 1, 6, 7)
    VFE_SHUFFLE(&third, &third, 1, 0, 3, 2)
    vfe_times(&third, TIMES(-3, 3, 0, 9), &third);
    sum_of_products(r, &first, &sts, &third, &vmmv);
}

CB_OUT_OF_LINE void point_double(point *r, const point *p) {
    operands of_p;
    vfe by_y, rest;
    operands_from_point(&of_p, p);
    product_of(&rest, &of_p.xzxz, &of_p.xzdd);
    product_of(&by_y, &of_p.y, p);
    second_level(r, &by_y, &rest);
    vfe_carry(r, r);
}

CB_OUT_OF_LINE void point_add(point *r, const point *p, const point *q) {
    operands of_p, of_q;
    vfe by_y, rest;
    operands_from_point(&of_p, p);
    operands_from_point(&of_q, q);
    sum_of_products(&rest, &of_p.xzxz, &of_q.xzdd, &of_q.xzxz, &of_p.xzdd);
    sum_of_products(&by_y, &of_p.y, q, &of_q.y, p);
    second_level(r, &by_y, &rest);
    VFE_SHUFFLE(r, r, 0, 1, 1, 3)
    vfe_carry(r, r);
    product_of(r, r, &w_factors);
    vfe_carry(r, r);
}

CB_INLINE void entry_from_point(table_entry *r, const point *p) {
    *r = *p;
}

CB_OUT_OF_LINE void point_look_up(point *r, const table_entry *table, int count,
                                  signed_digit digit) {
    vfe_look_up(r, &identity, table, count, digit.size);
    const integers sign = opaque_lanes((integers){0} - digit.is_negative);
    vfe_times(r, limbs_select(sign, TIMES(1, 1, 1, -1), TIMES_ALL(1)), r);
}

/* Branches on whether p is the identity. */
static inline void point_from_affine(point *r, const affine *p) {
    VFE_FROM_WORDS(r, p->x, WORDS_ONE, WORDS_ONE, p->y);
    vfe_mul_carried(r, r, &entry_factors);
    if (words_are_zero(p->x, FE_WORDS) && words_are_zero(p->y, FE_WORDS))
        *r = identity;
}

/* The inverse of 0 is 0, so the identity comes out as (0, 0). A Montgomery product divides Z by the
 * same power of two as the last product divides X and Y. */
static inline void affine_from_point(affine *r, const point *p) {
    vfe t, inverse;
    vfe_mul_carried(&t, p, &exit_factors);
    vfe_mul_carried(&inverse, &t, &ones);
    vfe_invert_lane(&inverse, &inverse, 1);
    vfe_mul_carried(&t, &t, &inverse);
    vfe_to_words(r->x, &t, 0);
    vfe_to_words(r->y, &t, 3);
}

/* X^3 - 3 X Z^2 + W Z^2 - Y^2 Z = 0. Variable time. */
static inline bool affine_is_on_curve(const affine *p) {
    point whole;
    vfe terms, t;
    point_from_affine(&whole, p);
    VFE_SHUFFLE(&t, &whole, 0, 0, 1, 3)
    vfe_mul_carried(&terms, &whole, &t);
    VFE_SHUFFLE(&t, &whole, 0, 1, 1, 1)
    vfe_times(&t, TIMES(1, -3, 1, -1), &t);
    vfe_mul_carried(&terms, &terms, &t);
    VFE_SHUFFLE(&t, &terms, 1, 0, 3, 2)
    vfe_add(&terms, &terms, &t);
    VFE_SHUFFLE(&t, &terms, 2, 3, 0, 1)
    vfe_add(&terms, &terms, &t);
    vfe_carry(&terms, &terms);
    vfe_mul_carried(&terms, &terms, &ones);
    uint64_t sum[FE_WORDS];
    vfe_to_words(sum, &terms, 0);
    return words_are_zero(sum, FE_WORDS);
}

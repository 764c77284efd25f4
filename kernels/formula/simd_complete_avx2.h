/* Formulas without exceptions for y^2 = x^3 - 3 x + b of prime order, in four lanes: the complete
 * addition of Renes, Costello and Batina in four products, and Jacobian doublings in three each.
 * Every term is homogeneous, so only constants need the Montgomery domain. */
#pragma once

#include "field/simd/field.h"

/* The homogeneous (X, Y, Z, X + Z), carried. */
typedef vfe point;

static vfe curve_b;

/* The last product of a doubling, whose X' is alpha^2 - 4 D and whose Y' is
 * alpha (6 D - alpha^2) - 8 gamma^2. D fills `d`, and lanes 2 and 3 of `second` are Z'^2 and
 * alpha^2. Gives (X', lane 1 of `second`, Z'^2, 6 D - alpha^2). */
CB_INLINE slice last_factors(slice d, const vfe *second, int i) {
    const slice squares = MERGE(spread(second, i, 3), slice_of(second, i), 0, 5, 6, 7);
    return plus(times(TIMES(-4, 0, 0, 6), d), times(TIMES(1, 1, 1, -1), squares));
}

/* A doubling before its last product. Lanes 2 and 3 of `left` are Z' and alpha. */
typedef struct {
    vfe left, right, second;
} doubling;

/* From a homogeneous point: alpha = 3 (X + Z) (X - Z), Z' = 2 Y Z, D = X Y Z' and 2 gamma = Y Z'.
 * The last product also squares that, in lane 1. */
CB_INLINE void start_first_doubling(doubling *r, const point *p) {
    vfe first, factors;
    EACH_SLICE(i) {
        const slice s = slice_of(p, i), swapped = SHUFFLE(s, 1, 0, 3, 2);
        put(&factors, i, plus(SHUFFLE(s, 1, 1, 1, 3), times(TIMES(0, 0, 0, -2), swapped)));
    }
    vfe_mul(&first, p, &factors);
    slice carry = NO_CARRY;
    EACH_SLICE(i) {
        const slice s = MERGE(slice_of(&first, i), slice_of(p, i), 0, 5, 2, 3);
        const slice left = carried(times(TIMES(1, 1, 2, 3), s), i, &carry);
        put(&r->left, i, left);
        put(&factors, i, SHUFFLE(left, 2, 2, 2, 3));
    }
    vfe_mul(&r->second, &r->left, &factors);
    carry = NO_CARRY;
    EACH_SLICE(i) {
        put(&r->left, i, MERGE(slice_of(&r->left, i), slice_of(&r->second, i), 0, 5, 2, 3));
        put(&r->right, i,
            carried(last_factors(spread(&r->second, i, 0), &r->second, i), i, &carry));
    }
}

/* Y', in the lanes that have a weight. Lane 1 of `square` is gamma^2 times 8 / weight. */
CB_INLINE slice doubled_y(const vfe *last, const vfe *square, limbs weight, int i) {
    return minus(spread(last, i, 3), times(weight, spread(square, i, 1)));
}

/* Ends one doubling and starts the next, with two squares. With delta = Z^2 and gamma = Y^2:
 *     alpha = 3 (X^2 - delta^2)    Z' = (Y + Z)^2 - gamma - delta
 *     D = (X + gamma)^2 - X^2 - gamma^2 */
CB_INLINE void double_again(doubling *d, bool is_first) {
    vfe last, start, first;
    const vfe *square = is_first ? &last : &d->second;
    const limbs weight = is_first ? TIMES(0, 2, 2, 0) : TIMES(0, 8, 8, 0);
    vfe_mul(&last, &d->left, &d->right);

    /* (X, Y, Y + Z, delta) */
    slice carry = NO_CARRY;
    EACH_SLICE(i) {
        const slice y = doubled_y(&last, square, weight, i);
        const slice right = slice_of(&d->right, i), rest = SHUFFLE(right, 0, 0, 2, 2);
        const slice y_and_z = plus(y, slice_of(&d->left, i));
        const slice with_y = MERGE(rest, y, 0, 5, 2, 3);
        put(&start, i, carried(MERGE(with_y, y_and_z, 0, 1, 6, 3), i, &carry));
    }
    vfe_sqr(&first, &start);

    /* (X + gamma, gamma, Z', alpha) */
    carry = NO_CARRY;
    EACH_SLICE(i) {
        const slice s = slice_of(&first, i), before = slice_of(&start, i);
        slice sum = times(TIMES(1, 1, -1, 3),
                          MERGE(spread(&first, i, 1), spread(&first, i, 0), 0, 1, 2, 7));
        sum = plus(sum, times(TIMES(0, 0, 1, -3), s));
        sum = plus(sum, times(TIMES(1, 0, -1, 0), SHUFFLE(before, 0, 0, 3, 3)));
        put(&d->left, i, carried(sum, i, &carry));
    }
    vfe_sqr(&d->second, &d->left);

    carry = NO_CARRY;
    EACH_SLICE(i) {
        const slice squares = plus(spread(&first, i, 0), spread(&d->second, i, 1));
        const slice twice_beta = minus(spread(&d->second, i, 0), squares);
        put(&d->right, i, carried(last_factors(twice_beta, &d->second, i), i, &carry));
    }
}

/* The last product has room for X' Z' and Z'^3, which make the point homogeneous again. */
CB_INLINE void end_doubling(point *r, doubling *d, bool is_first) {
    vfe last;
    const vfe *square = is_first ? &last : &d->second;
    const limbs weight = is_first ? TIMES(0, 2, 0, 0) : TIMES(0, 8, 0, 0);
    EACH_SLICE(i) {
        put(&d->left, i, SHUFFLE(slice_of(&d->left, i), 2, 1, 2, 3));
    }
    vfe_mul(&last, &d->left, &d->right);
    slice carry = NO_CARRY;
    EACH_SLICE(i) {
        const slice s = slice_of(&last, i), y = doubled_y(&last, square, weight, i);
        const slice x_and_z = plus(spread(&last, i, 0), spread(&last, i, 2));
        const slice odd = MERGE(y, x_and_z, 0, 1, 6, 7);
        put(r, i, carried(MERGE(s, odd, 0, 5, 2, 7), i, &carry));
    }
}

/* r = 2^count p, for count > 0. No point has order 2, so Z' is 0 only for the identity. That
 * becomes (0, 0, 0), and gets a Y back at the end. */
CB_OUT_OF_LINE void point_double_repeatedly(point *r, const point *p, int count) {
    const integers is_identity = (integers){0} + vfe_zero_mask(p, 2);
    doubling d;
    start_first_doubling(&d, p);
    for (int done = 1; done < count; done++) {
        /* Or the compiler may copy the body for the first turn. */
        __asm__("" : "+r"(done));
        double_again(&d, done == 1);
    }
    end_doubling(r, &d, count == 1);
    r->limb[0] += is_identity & TIMES(0, 1, 0, 0);
    BOUNDS(r->bound[0] += 1;)
}
#define HAS_REPEATED_DOUBLING

CB_INLINE void point_double(point *r, const point *p) {
    point_double_repeatedly(r, p, 1);
}

/* With xx = X1 X2, xy = X1 Y2 + X2 Y1 and so on, m = 3 (xx - zz), v = 3 (b xz - 3 zz - xx) and
 * s, t = yy +- 3 (xz - b zz):
 *     X' = xy s - yz v    Y' = s t + m v    Z' = yz t + xy m */
CB_OUT_OF_LINE void point_add(point *r, const point *p, const point *q) {
    vfe first, second, left, right, terms, others;
    vfe_mul(&first, p, q);

    /* (X1 + Y1, Y1 + Z1, zz, xz) times (X2 + Y2, Y2 + Z2, b, b). */
    EACH_SLICE(i) {
        const slice a = slice_of(p, i), b = slice_of(q, i), s = slice_of(&first, i);
        const slice xz = minus(s, plus(spread(&first, i, 0), spread(&first, i, 2)));
        const slice of_a = plus(a, SHUFFLE(a, 1, 2, 1, 2)), of_b = plus(b, SHUFFLE(b, 1, 2, 1, 2));
        const slice high = MERGE(s, xz, 0, 1, 2, 7);
        put(&left, i, MERGE(of_a, high, 0, 1, 6, 7));
        put(&right, i, MERGE(of_b, slice_of(&curve_b, i), 0, 1, 6, 7));
    }
    vfe_mul(&second, &left, &right);

    /* (xy, yz, t, v) times (s, t, s, t), and (xy, yz, m, v) times (m, v, v, v). */
    slice carry = NO_CARRY, other_carry = NO_CARRY;
    EACH_SLICE(i) {
        const slice a = slice_of(&first, i), b = slice_of(&second, i);
        slice sum = times(TIMES(1, 1, 0, 3), b);
        sum = minus(sum, times(TIMES(1, 1, 3, 9), SHUFFLE(a, 0, 1, 2, 2)));
        sum = minus(sum, times(TIMES(1, 1, -3, 3), SHUFFLE(a, 1, 2, 0, 0)));
        sum = carried(sum, i, &carry);
        const slice u = minus(spread(&left, i, 3), spread(&second, i, 2));
        slice pairs = plus(spread(&first, i, 1), times(TIMES(3, -3, 3, -3), u));
        pairs = carried(pairs, i, &other_carry);
        const slice swapped = SHUFFLE(pairs, 1, 0, 3, 2);
        put(&left, i, MERGE(sum, swapped, 0, 1, 6, 3));
        put(&right, i, pairs);
        put(&terms, i, sum);
        put(&others, i, SHUFFLE(sum, 2, 3, 3, 3));
    }
    vfe_mul(&first, &left, &right);
    vfe_mul(&second, &terms, &others);

    carry = NO_CARRY;
    EACH_SLICE(i) {
        const slice b = SHUFFLE(slice_of(&second, i), 1, 0, 2, 3);
        const slice xzy = plus(slice_of(&first, i), times(TIMES(-1, 1, 1, 0), b));
        const slice z = times(TIMES(0, 0, 0, 1), SHUFFLE(xzy, 1, 1, 1, 1));
        put(r, i, carried(plus(SHUFFLE(xzy, 0, 2, 1, 0), z), i, &carry));
    }
}

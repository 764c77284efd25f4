/* Arithmetic modulo 2^256 - 189 in four limbs of 52 bits and one of 48. Variable time.
 *
 * The multiplier reads 52 bits, so a carried limb has none to spare, and one parallel round of
 * carries can leave it just out of range. That is rare, so `vfe_carry` tests for it beside the
 * critical path, and only then carries from limb to limb. A wide limb is in [0, 12 * 2^52), and a
 * combination of them is signed. */
#pragma once

#ifndef FE_RARE_CARRY
#error "needs FE_RARE_CARRY, since the carry branches"
#endif

#define COLUMNS_FROM_TOP
#include "field/simd/ifma_columns.h"

_Static_assert(FE_BITS == 256 && FOLD == 189 && LANES == 4, "the bounds are those of one prime");

enum { TOP = LIMBS - 1, TOP_BITS = FE_BITS - RADIX_BITS * TOP };
#define TOP_MASK (((int64_t)1 << TOP_BITS) - 1)

CB_INLINE double limb_capacity(int i) {
    (void)i;
    return 0x1p62;
}

#ifdef CB_CHECK
CB_INLINE double carried_bound(int i) {
    return i < TOP ? LIMB_MASK : 0x1p49 + 0x1p11;
}

CB_OUT_OF_LINE void require_carried(const vfe *a) {
    EACH_LIMB(i) {
        require_at_most(a->bound[i], (doubles){0} + carried_bound(i));
        for (int lane = 0; lane < LANES; lane++)
            assert(a->limb[i][lane] >= 0);
    }
}
#endif

/* After the parallel round the top limb is at least -2^10, so adding p keeps it positive. */
CB_INLINE void carry_in_turn(limbs a[LIMBS]) {
    a[0] -= FOLD;
    a[TOP] += TOP_MASK + 1;
    UNROLL for (int i = 0; i < TOP; i++) {
        a[i + 1] += a[i] >> RADIX_BITS;
        a[i] &= LIMB_MASK;
    }
}

VFE_INLINE void vfe_carry(vfe *r, const vfe *a) {
    BOUNDS(vfe_check(a);)
    const limbs wrapped =
        (limbs)_mm256_mul_epi32((__m256i)(a->limb[TOP] >> TOP_BITS), _mm256_set1_epi64x(FOLD));
    limbs carried[LIMBS], any = {0};
    EACH_LIMB(i) {
        const limbs kept = a->limb[i] & (i < TOP ? LIMB_MASK : TOP_MASK);
        carried[i] = kept + (i ? a->limb[i - 1] >> RADIX_BITS : wrapped);
        any |= carried[i];
    }
    if (__builtin_expect(!_mm256_testz_si256((__m256i)any, _mm256_set1_epi64x(~LIMB_MASK)), 0))
        carry_in_turn(carried);
    EACH_LIMB(i) {
        r->limb[i] = carried[i];
        BOUNDS(r->bound[i] = (doubles){0} + carried_bound(i);)
    }
    BOUNDS(vfe_check(r); require_carried(r);)
}

/* Column k of a b, or of the square of a if b is NULL. The longest take two chains. */
CB_INLINE limbs product_column(const vfe *a, const vfe *b, int k) {
    const limbs zero = {0}, high = add_column(zero, a, b, k - 1, true);
    const bool is_long = k == TOP || k == LIMBS;
    const limbs sum =
        is_long ? high + add_column(zero, a, b, k, false) : add_column(high, a, b, k, false);
    if (b)
        return sum;
    const limbs middle = a->limb[k / 2];
    return k % 2 ? add_high(sum + sum, middle, middle) : add_low(sum + sum, middle, middle);
}

/* The upper columns come first, since they have yet to be folded, and hardly need limb 0, which
 * the carry gives last. 2^260 is too large modulo p to multiply a column within 64 bits, so the
 * multiplier folds it in three pieces. The last column is below 2^47 and needs two. */
CB_INLINE void multiply_and_fold(vfe *r, const vfe *a, const vfe *b) {
    const limbs fold = TIMES_ALL(FOLD << (RADIX_BITS - TOP_BITS));
    limbs upper[LIMBS], lower[LIMBS];
    UNROLL for (int i = TOP; i >= 0; i--) {
        upper[i] = product_column(a, b, LIMBS + i);
    }
    upper[0] = add_high(upper[0], upper[TOP], fold);
    UNROLL for (int i = TOP; i >= 0; i--) {
        lower[i] = product_column(a, b, i);
    }
    UNROLL for (int i = TOP; i >= 0; i--) {
        const bool would_wait = i >= 2; /* for the column's own chain */
        limbs sum = would_wait ? (limbs){0} : lower[i];
        sum = add_low(sum, upper[i], fold);
        if (i) {
            sum = add_high(sum, upper[i - 1], fold);
            sum = add_low(sum, upper[i - 1] >> RADIX_BITS, fold);
        }
        r->limb[i] = would_wait ? sum + lower[i] : sum;
        BOUNDS(r->bound[i] = (doubles){0} + 12 * 0x1p52;)
    }
    BOUNDS(vfe_check(r);)
}

VFE_INLINE void vfe_mul(vfe *r, const vfe *a, const vfe *b) {
    BOUNDS(require_carried(a); require_carried(b);)
    multiply_and_fold(r, a, b);
}

VFE_INLINE void vfe_sqr(vfe *r, const vfe *a) {
    BOUNDS(require_carried(a);)
    multiply_and_fold(r, a, NULL);
}

/* Arithmetic modulo 2^255 - 19 in five limbs of 51 bits.
 *
 * A carried limb is in [0, 2^51 + 2^18), so the multiplier, which reads 52 bits, sees all of it.
 * A wide limb is in [0, 2^59), and a combination of them is signed. */
#pragma once

#include "field/simd/ifma.h"
#include "harness/kernel.h"

_Static_assert(FE_BITS == 255 && FOLD == 19, "the bounds are those of one prime");

/* A little below the 2^12 p that `vfe_carry` adds. */
CB_INLINE double limb_capacity(int i) {
    (void)i;
    return 0x1.ffp62;
}

VFE_INLINE void vfe_carry(vfe *r, const vfe *a) {
    BOUNDS(vfe_check(a);)
    naturals positive[LIMBS];
    EACH_LIMB(i) {
        positive[i] = (naturals)a->limb[i] + ((uint64_t)(LIMB_MASK - (i ? 0 : FOLD - 1)) << 12);
    }
    EACH_LIMB(i) {
        const limbs kept = (limbs)positive[i] & LIMB_MASK;
        const limbs carry = (limbs)(positive[(i + LIMBS - 1) % LIMBS] >> RADIX_BITS);
        r->limb[i] = i ? kept + carry : add_low(kept, carry, TIMES_ALL(FOLD));
        BOUNDS(r->bound[i] = (doubles){0} + 0x1p51 + 0x1p13 * FOLD;)
    }
    BOUNDS(vfe_check(r);)
}

#ifdef CB_CHECK
CB_OUT_OF_LINE void require_carried(const vfe *a) {
    EACH_LIMB(i) {
        require_at_most(a->bound[i], (doubles){0} + 0x1p51 + 0x1p18);
        for (int lane = 0; lane < LANES; lane++)
            assert(a->limb[i][lane] >= 0);
    }
}
#endif

/* Column 5 is the largest that is folded: four low halves and five high ones counted twice, so
 * about 26 * 2^50. With column 0 that makes 498 * 2^50. */
VFE_INLINE void vfe_from_columns(vfe *r, const limbs columns[2 * LIMBS]) {
    /* Hidden from the compiler, the factor costs one product in place of four shifts and sums. */
    const limbs fold = opaque_lanes(TIMES_ALL(FOLD));
    EACH_LIMB(i) {
        r->limb[i] = columns[i] + fold * columns[i + LIMBS];
        BOUNDS(r->bound[i] = (doubles){0} + 499 * 0x1p50;)
    }
    BOUNDS(vfe_check(r);)
}

/* Adds one half of each a[i] b[k - i]. For a square, only of those with i < k - i. */
CB_INLINE limbs add_column(limbs sum, const vfe *a, const vfe *b, int k, bool is_high) {
    EACH_LIMB(i) {
        const int j = k - i;
        if (j < (b ? 0 : i + 1) || j >= LIMBS)
            continue;
        const limbs factor = (b ? b : a)->limb[j];
        sum = is_high ? add_high(sum, a->limb[i], factor) : add_low(sum, a->limb[i], factor);
    }
    return sum;
}

/* Twice `sum`, and the low halves of column k. A batch has other work to fill the waits, so it
 * takes one long chain and saves an addition. */
CB_INLINE limbs double_and_add_column(limbs sum, const vfe *a, const vfe *b, int k) {
    if (CB_BATCH > 1)
        return add_column(sum + sum, a, b, k, false);
    return add_column((limbs){0}, a, b, k, false) + sum + sum;
}

/* A high half has weight 2^52, so it counts twice in the next column. */
VFE_INLINE void vfe_mul(vfe *r, const vfe *a, const vfe *b) {
    BOUNDS(require_carried(a); require_carried(b);)
    limbs columns[2 * LIMBS];
    UNROLL for (int k = 0; k < 2 * LIMBS; k++) {
        columns[k] = double_and_add_column(add_column((limbs){0}, a, b, k - 1, true), a, b, k);
    }
    vfe_from_columns(r, columns);
}

/* r = a b + c d. */
VFE_INLINE void vfe_mul_add(vfe *r, const vfe *a, const vfe *b, const vfe *c, const vfe *d) {
    vfe first;
    vfe_mul(&first, a, b);
    vfe_mul(r, c, d);
    EACH_LIMB(i) {
        r->limb[i] += first.limb[i];
        BOUNDS(r->bound[i] += first.bound[i];)
    }
}

/* Sums what counts four times, doubles it, adds what counts twice, and so on. */
VFE_INLINE void vfe_sqr(vfe *r, const vfe *a) {
    BOUNDS(require_carried(a);)
    limbs columns[2 * LIMBS];
    UNROLL for (int k = 0; k < 2 * LIMBS; k++) {
        const limbs middle = a->limb[k / 2],
                    four_times = add_column((limbs){0}, a, NULL, k - 1, true);
        limbs twice = double_and_add_column(four_times, a, NULL, k);
        if (k % 2)
            twice = add_high(twice, middle, middle);
        columns[k] = k % 2 ? twice + twice : add_low(twice + twice, middle, middle);
    }
    vfe_from_columns(r, columns);
}

/* Wide, for a carried a and a factor below 2^20. */
VFE_INLINE void vfe_mul_small(vfe *r, const vfe *a, uint32_t factor) {
    BOUNDS(require_carried(a);)
    limbs high[LIMBS];
    EACH_LIMB(i) {
        high[(i + 1) % LIMBS] = add_high((limbs){0}, a->limb[i], TIMES_ALL(factor));
    }
    EACH_LIMB(i) {
        const limbs carry = add_low((limbs){0}, high[i], TIMES_ALL(i ? 2 : 2 * FOLD));
        r->limb[i] = add_low(carry, a->limb[i], TIMES_ALL(factor));
        BOUNDS(r->bound[i] = (doubles){0} + 0x1p53;)
    }
    BOUNDS(vfe_check(r);)
}

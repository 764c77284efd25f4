/* Arithmetic modulo 2^255 - 19 in five limbs of 51 bits.
 *
 * A carried limb is in [0, 2^51 + 2^22), so the multiplier, which reads 52 bits, sees all of it.
 * A wide limb is in [0, 2^59), and a combination of them is signed.
 *
 * A product folds its upper columns with vpmullq, which takes 3 cycles on AMD and 15 on Intel.
 * FOLD_BY_SHIFTS does without it. */
#pragma once

#include "field/simd/ifma_columns.h"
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
        require_at_most(a->bound[i], (doubles){0} + 0x1p51 + 0x1p22);
        for (int lane = 0; lane < LANES; lane++)
            assert(a->limb[i][lane] >= 0);
    }
}
#endif

#ifndef FOLD_BY_SHIFTS
#define FOLD_BY_SHIFTS 0
#endif

/* Hidden, or gcc would join the shifts and sums into a product again. */
CB_INLINE limbs limbs_shifted(limbs a, int bits) {
    return opaque_lanes((limbs)((naturals)a << bits));
}

/* Column 5 is the largest that is folded: four low halves and five high ones counted twice, so
 * about 26 * 2^50. With column 0 that makes 498 * 2^50. */
VFE_INLINE void vfe_from_folded(vfe *r, const limbs folded[LIMBS]) {
    EACH_LIMB(i) {
        r->limb[i] = folded[i];
        BOUNDS(r->bound[i] = (doubles){0} + 499 * 0x1p50;)
    }
    BOUNDS(vfe_check(r);)
}

VFE_INLINE void vfe_from_columns(vfe *r, const limbs columns[2 * LIMBS]) {
    limbs folded[LIMBS];
    UNROLL for (int i = LIMBS - 1; i >= 0; i--) {
        const limbs above = columns[i + LIMBS];
        if (FOLD_BY_SHIFTS)
            folded[i] = opaque_lanes(columns[i] + above) +
                        opaque_lanes(opaque_lanes(above + above) + limbs_shifted(above, 4));
        else
            folded[i] = columns[i] + opaque_lanes(TIMES_ALL(FOLD)) * above;
    }
    vfe_from_folded(r, folded);
}

/* Twice `sum`, and the low halves of column k. A batch has other work to fill the waits, so it
 * takes one long chain and saves an addition. */
CB_INLINE limbs double_and_add_column(limbs sum, const vfe *a, const vfe *b, int k) {
    if (CB_BATCH > 1)
        return add_column(sum + sum, a, b, k, false);
    return add_column((limbs){0}, a, b, k, false) + sum + sum;
}

/* Adds the halves that belong to the five columns from `first`, row by row. A high half has weight
 * 2^52, so it counts twice in the next column. */
CB_INLINE void add_rows(limbs once[LIMBS], limbs twice[LIMBS], const vfe *a, const vfe *b,
                        int first) {
    UNROLL for (int i = LIMBS - 1; i >= 0; i--) {
        EACH_LIMB(k) {
            const int j = first + k - i - 1;
            if (j >= 0 && j < LIMBS)
                twice[k] = add_high(twice[k], a->limb[i], b->limb[j]);
        }
        EACH_LIMB(k) {
            const int j = first + k - i;
            if (j >= 0 && j < LIMBS)
                once[k] = add_low(once[k], a->limb[i], b->limb[j]);
        }
    }
}

/* The upper columns come first, since they have yet to be folded. By shifts, a lower column's two
 * sums start from the one above it, and from nine times that. */
VFE_INLINE void vfe_mul(vfe *r, const vfe *a, const vfe *b) {
    BOUNDS(require_carried(a); require_carried(b);)
    limbs once[LIMBS] = {0}, twice[LIMBS] = {0}, columns[2 * LIMBS];
    if (CB_BATCH > 1 && !FOLD_BY_SHIFTS) {
        UNROLL for (int k = 2 * LIMBS - 1; k >= 0; k--) {
            columns[k] = double_and_add_column(add_column((limbs){0}, a, b, k - 1, true), a, b, k);
        }
        vfe_from_columns(r, columns);
        return;
    }
    add_rows(once, twice, a, b, LIMBS);
    UNROLL for (int k = LIMBS - 1; k >= 0; k--) {
        const limbs above = opaque_lanes(once[k] + twice[k]) + twice[k];
        columns[k + LIMBS] = above;
        once[k] = FOLD_BY_SHIFTS ? above : (limbs){0};
        twice[k] = FOLD_BY_SHIFTS ? limbs_shifted(above, 3) + above : (limbs){0};
    }
    add_rows(once, twice, a, b, 0);
    EACH_LIMB(k) {
        columns[k] = opaque_lanes(twice[k] + twice[k]) + once[k];
    }
    if (FOLD_BY_SHIFTS)
        vfe_from_folded(r, columns);
    else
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
CB_INLINE limbs square_column(const vfe *a, int k) {
    const limbs middle = a->limb[k / 2];
    limbs twice = double_and_add_column(add_column((limbs){0}, a, NULL, k - 1, true), a, NULL, k);
    if (k % 2)
        twice = add_high(twice, middle, middle);
    return k % 2 ? twice + twice : add_low(twice + twice, middle, middle);
}

/* The same from sums that do not wait for each other, for a column that has yet to be folded. */
CB_INLINE limbs square_column_sooner(const vfe *a, int k) {
    const limbs middle = a->limb[k / 2], zero = {0};
    const limbs four_times = limbs_shifted(add_column(zero, a, NULL, k - 1, true), 2);
    const limbs twice =
        add_column(k % 2 ? add_high(zero, middle, middle) : zero, a, NULL, k, false);
    const limbs start = k % 2 ? twice : opaque_lanes(add_low(zero, middle, middle) + twice);
    return opaque_lanes(start + twice) + four_times;
}

VFE_INLINE void vfe_sqr(vfe *r, const vfe *a) {
    BOUNDS(require_carried(a);)
    limbs columns[2 * LIMBS];
    UNROLL for (int k = 2 * LIMBS - 1; k >= 0; k--) {
        const bool is_urgent = k >= LIMBS && CB_BATCH == 1;
        columns[k] = is_urgent ? square_column_sooner(a, k) : square_column(a, k);
    }
    vfe_from_columns(r, columns);
}

/* Carried, for a carried a and a factor from 0 to 2^17 in each lane. */
VFE_INLINE void vfe_scale(vfe *r, limbs factors, const vfe *a) {
    BOUNDS(require_carried(a); require_at_most(size_of(factors), (doubles){0} + 0x1p17);)
    limbs carries[LIMBS];
    EACH_LIMB(i) {
        carries[(i + 1) % LIMBS] = add_high((limbs){0}, a->limb[i], factors + factors);
    }
    EACH_LIMB(i) {
        const limbs kept = add_low((limbs){0}, a->limb[i], factors) & LIMB_MASK;
        r->limb[i] = i ? kept + carries[i] : add_low(kept, carries[i], TIMES_ALL(FOLD));
        BOUNDS(r->bound[i] = (doubles){0} + 0x1p51 + 0x1.1p17 * FOLD;)
    }
    BOUNDS(vfe_check(r);)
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

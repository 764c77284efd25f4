/* Products modulo 2^FE_BITS - FOLD. A term beyond the last limb is scaled down before it is formed,
 * so there are only LIMBS columns. */
#pragma once

#include "field/simd/fma.h"

VFE_INLINE void vfe_from_columns(vfe *r, const column sums[LIMBS]) {
    doubles top = sums[LIMBS - 1].high - rounder(LIMBS);
    BOUNDS(doubles top_bound = sums[LIMBS - 1].bound;)
    EACH_LIMB(i) {
        BOUNDS(column_check(&sums[i], i);)
        if (i > 0) {
            r->limb[i] = (sums[i - 1].high - rounder(i)) + sums[i].low;
            BOUNDS(r->bound[i] = sums[i - 1].bound + sums[i].low_bound;)
        }
    }
    /* A large fold would leave the first limb no room for sums. */
    if (FOLD > 32) {
        const doubles excess = round_to_weight(top, LIMBS + 1);
        top -= excess;
        r->limb[1] = limbs_add_times(r->limb[1], all_lanes(WRAP), excess);
        BOUNDS(r->bound[1] += (top_bound + limb_unit(LIMBS + 1) / 2) * WRAP;)
        BOUNDS(top_bound = all_lanes(limb_unit(LIMBS + 1) / 2);)
    }
    r->limb[0] = limbs_add_times(sums[0].low, all_lanes(WRAP), top);
    BOUNDS(r->bound[0] = top_bound * WRAP + sums[0].low_bound; vfe_check(r);)
}

#ifdef CB_CHECK
/* Scaling by FOLD must not round. */
CB_OUT_OF_LINE void require_foldable(const vfe *a) {
    EACH_LIMB(i) {
        require_at_most(a->bound[i] * FOLD, all_lanes(limb_capacity(i)));
    }
}
#endif

/* Adds limb i of a times all of b, whose terms beyond the last limb wrap around. */
VFE_INLINE void columns_add_row(column sums[LIMBS], const vfe *a, int i, const vfe *b,
                                const vfe *wrapped) {
    EACH_LIMB(k) {
        column_add_limbs(&sums[k], k, a, i, i <= k ? b : wrapped, (k - i + LIMBS) % LIMBS);
    }
}

VFE_INLINE void vfe_mul(vfe *r, const vfe *a, const vfe *b) {
    vfe wrapped;
    column sums[LIMBS];
    BOUNDS(require_foldable(b);)
    vfe_rescale(&wrapped, b, WRAP);
    EACH_LIMB(k) {
        sums[k] = column_start(k);
    }
    EACH_LIMB(i) {
        columns_add_row(sums, a, i, b, &wrapped);
    }
    vfe_from_columns(r, sums);
}

VFE_INLINE void vfe_sqr(vfe *r, const vfe *a) {
    vfe twice, wrapped;
    column sums[LIMBS];
    BOUNDS(require_foldable(a);)
    vfe_rescale(&twice, a, 2);
    vfe_rescale(&wrapped, a, WRAP);
    EACH_LIMB(k) {
        sums[k] = column_start(k);
    }
    EACH_LIMB(i) {
        UNROLL for (int j = i; j < LIMBS; j++) {
            const int k = (i + j) % LIMBS;
            column_add_limbs(&sums[k], k, i < j ? &twice : a, i, i + j < LIMBS ? a : &wrapped, j);
        }
    }
    vfe_from_columns(r, sums);
}

/* Wide, for a carried a and a factor below 2^20. */
VFE_INLINE void vfe_mul_small(vfe *r, const vfe *a, uint32_t factor) {
    column sums[LIMBS];
    EACH_LIMB(i) {
        sums[i] = column_start(i);
        column_add(&sums[i], all_lanes(factor), &a->limb[i]);
        BOUNDS(column_bound(&sums[i], i, a->bound[i] * (double)factor);)
    }
    vfe_from_columns(r, sums);
}

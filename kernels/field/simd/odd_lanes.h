/* The products of lanes 1 and 3 alone, each as the sum of a pair of lanes. In doubles that halves
 * the cost: one lane of the pair takes the lower limbs of a, and the other the upper. */
#pragma once

#include "field/simd/field.h"

#ifdef WITH_IFMA
VFE_INLINE void vfe_mul_odd_lanes(vfe *r, const vfe *a, const vfe *b) {
    const vfe zero = {.limb = {{0}}};
    vfe_mul(r, a, b);
    VFE_MERGE(r, &zero, r, 0, 5, 2, 7)
}
#else
/* Lanes 1 and 3 of a, each followed by that of b. */
CB_INLINE void odd_lanes(vfe *r, int i, const vfe *a, int from_a, const vfe *b, int from_b) {
    r->limb[i] = PICK_LANES(a->limb[from_a], b->limb[from_b], 1, 5, 3, 7);
    BOUNDS(r->bound[i] = PICK_LANES(a->bound[from_a], b->bound[from_b], 1, 5, 3, 7);)
}

VFE_INLINE void vfe_mul_odd_lanes(vfe *r, const vfe *a, const vfe *b) {
    enum { HALF = LIMBS / 2 };
    vfe wrapped, halves, plain_terms, wrapped_terms;
    column sums[LIMBS];
    BOUNDS(require_foldable(b);)
    vfe_rescale(&wrapped, b, WRAP);
    EACH_LIMB(j) {
        odd_lanes(&plain_terms, j, b, j, j < HALF ? &wrapped : b, (j + HALF) % LIMBS);
        if (j > HALF)
            odd_lanes(&wrapped_terms, j, &wrapped, j, &wrapped, j - HALF);
        sums[j] = column_start(j);
    }
    UNROLL for (int i = 0; i < HALF; i++) {
        odd_lanes(&halves, i, a, i, a, i + HALF);
        EACH_LIMB(k) {
            const vfe *terms = i <= k ? &plain_terms : &wrapped_terms;
            column_add_limbs(&sums[k], k, &halves, i, terms, (k - i + LIMBS) % LIMBS);
        }
    }
    vfe_from_columns(r, sums);
}
#endif

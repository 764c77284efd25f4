/* The interleaved windows of method/gls.h, for formulas that gain nothing by merging a doubling
 * with an addition: each run of doublings is one call. The additions are the same, so none is
 * exceptional. Variable time. */
#pragma once

#include "curve/encoding.h"
#include "method/gls_halves.h"

CB_INLINE void fill_tables_var(half_scalar halves[2], const affine *p) {
    gls_odd_multiples_var(halves[0].table + ODD_MULTIPLES, ODD_MULTIPLES, p);
    for (int i = ODD_MULTIPLES; i < 2 * ODD_MULTIPLES; i++) {
        cached_psi(&halves[1].table[i], &halves[0].table[i]);
        for (int n = 0; n < 2; n++)
            cached_negate(&halves[n].table[2 * ODD_MULTIPLES - 1 - i], &halves[n].table[i]);
    }
}

CB_INLINE half_scalar *higher_half_var(half_scalar halves[2]) {
    return &halves[top_position_var(&halves[1]) > top_position_var(&halves[0])];
}

/* r = k p, for k below the order and p in the prime subgroup. */
static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (words_are_zero(k, SCALAR_WORDS) || affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    half_scalar halves[2];
    decompose_var(halves, k);
    fill_tables_var(halves, p);

    projective sum;
    half_scalar *half = higher_half_var(halves);
    int position = top_position_var(half);
    point_from_cached(&sum, take_top_var(half));
    while ((half = higher_half_var(halves))->count) {
        const int next = top_position_var(half);
        if (position > next)
            point_double(&sum, (unsigned)(position - next));
        point_add(&sum, take_top_var(half));
        position = next;
    }
    if (position > 0)
        point_double(&sum, (unsigned)position);
    affine_from_projective_var(r, &sum);
}

/* k P = k0 P + k1 psi(P) with interleaved windows (Longa and Gebotys, section 6.2). Variable time.
 *
 * No addition is exceptional: the accumulator is a P + b psi(P) with (a, b) well inside the
 * lattice's cell, and the half that gets a digit is even just before. */
#pragma once

#include "curve/encoding.h"
#include "method/gls_halves.h"

/* r = k p, for k below the order and p in the prime subgroup. */
static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (words_are_zero(k, SCALAR_WORDS) || affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    half_scalar halves[2];
    decompose_var(halves, k);
    cached *plain = halves[0].table + ODD_MULTIPLES, *mapped = halves[1].table + ODD_MULTIPLES;
    gls_odd_multiples_var(plain, ODD_MULTIPLES, p);
    for (int i = 0; i < ODD_MULTIPLES; i++) {
        cached_psi(&mapped[i], &plain[i]);
        cached_negate(&plain[-1 - i], &plain[i]);
        cached_negate(&mapped[-1 - i], &mapped[i]);
    }

    projective sum;
    int position = -1;
    do {
        const int tops[2] = {top_position_var(&halves[0]), top_position_var(&halves[1])};
        const bool higher = tops[1] > tops[0], both = tops[0] == tops[1];
        const cached *entry = take_top_var(&halves[higher]);
        if (position < 0) {
            both ? point_from_sum(&sum, entry, take_top_var(&halves[1]))
                 : point_from_cached(&sum, entry);
        } else {
            if (position - tops[higher] > 1)
                point_double(&sum, (unsigned)(position - tops[higher] - 1));
            both ? point_double_add_add(&sum, entry, take_top_var(&halves[1]))
                 : point_double_add(&sum, entry);
        }
        position = tops[higher];
    } while (halves[0].count || halves[1].count);
    if (position > 0)
        point_double(&sum, (unsigned)position);
    affine_from_projective_var(r, &sum);
}

/* Left-to-right width-5 NAF with merged doublings and doubling-additions (Longa and Gebotys,
 * section 6.1). Another LARGEST_DIGIT makes the window fractional. Variable time. */
#pragma once

#include "curve/encoding.h"
#include "curve/order.h"
#include "method/wnaf_recode.h"

CB_NEEDS(odd_multiples_var, "formulas with a merged doubling-addition");

#ifdef LARGEST_DIGIT
_Static_assert(LARGEST_DIGIT % 2 && LARGEST_DIGIT > 7 && LARGEST_DIGIT < 32, "odd, from 9 to 31");
enum { ODD_MULTIPLES = (LARGEST_DIGIT + 1) / 2, WINDOW = ODD_MULTIPLES > 8 ? 6 : 5 };
enum { LEAST_GAP = WINDOW - 1 };
#else
enum { WINDOW = 5, ODD_MULTIPLES = 1 << (WINDOW - 2), LEAST_GAP = WINDOW };
#endif

/* r = k p, for k below the order and p in the prime subgroup. */
static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (words_are_zero(k, SCALAR_WORDS) || affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }

    /* The accumulator is a larger multiple of p than the entry at each addition, so the two meet
     * only by wrapping around the order, in the last one. Those few scalars are negated. */
    uint64_t complement[SCALAR_WORDS];
    words_sub(complement, CURVE_ORDER, k, SCALAR_WORDS);
    const bool negated =
        words_are_zero(complement + 1, SCALAR_WORDS - 1) && complement[0] < 2 << WINDOW;

    wnaf_digit digits[64 * SCALAR_WORDS / LEAST_GAP + 1];
    const size_t count = fractional_recode_var(digits, negated ? complement : k, SCALAR_WORDS,
                                               WINDOW, 2 * ODD_MULTIPLES - 1);
    size_t next = count - 1;

    /* middle[d >> 1] is d p, for negative d too, so that the sign of a digit costs no branch. */
    cached table[2 * ODD_MULTIPLES], *middle = table + ODD_MULTIPLES;
    projective sum;
    odd_multiples_var(middle, ODD_MULTIPLES, p, &sum, (size_t)digits[next].value >> 1);
    for (int i = 0; i < ODD_MULTIPLES; i++)
        cached_negate(&middle[-1 - i], &middle[i]);

    for (; next > 0; next--) {
        point_double(&sum, digits[next].position - digits[next - 1].position - 1U);
        point_double_add(&sum, &middle[digits[next - 1].value >> 1]);
    }
    if (digits[0].position)
        point_double(&sum, digits[0].position);

    affine_from_projective_var(r, &sum);
    if (negated)
        affine_negate(r);
}

/* Double-and-add and halve-and-add on a width-WINDOW NAF: the two columns of algorithm 2 in Taverne
 * et al. LAMBDA chooses the coordinates. Variable time.
 *
 * The point is in the prime subgroup and not the identity. The additions handle every exceptional
 * case, so any scalar is right. */
#pragma once

#include "curve/random_binary.h"

#include "curve/encoding.h"
#ifdef LAMBDA
#include "formula/lambda_projective.h"
#else
#include "formula/lopez_dahab_windows.h"
#endif
#include "method/halving_recode.h"
#include "method/wnaf_recode.h"

CB_NEEDS(WINDOW, "the window's width in bits");

enum { ODD_MULTIPLES = 1 << (WINDOW - 2), MAX_DIGITS = 64 * SCALAR_WORDS / WINDOW + 1 };
_Static_assert(WINDOW == 3 || WINDOW == 4, "the tables hold 2 or 4 points");

/* r = k p, from the left. */
CB_OUT_OF_LINE void double_and_add_var(projective *r, const uint64_t k[SCALAR_WORDS],
                                       const affine *p) {
    wnaf_digit digits[MAX_DIGITS];
    size_t next = wnaf_recode_var(digits, k, SCALAR_WORDS, WINDOW);
    if (next-- == 0) {
        *r = PROJECTIVE_IDENTITY;
        return;
    }

    /* middle[d >> 1] is d p, for negative d too, so that the sign of a digit costs no branch. */
    operand table[2 * ODD_MULTIPLES], *middle = table + ODD_MULTIPLES;
    odd_multiples_var(middle, ODD_MULTIPLES, p);
    for (int i = 0; i < ODD_MULTIPLES; i++) {
        middle[-1 - i] = middle[i];
        operand_negate(&middle[-1 - i]);
    }

    projective sum;
    projective_from_operand(&sum, &middle[digits[next].value >> 1]);
    for (; next > 0; next--) {
        for (int i = digits[next - 1].position + 1; i < digits[next].position; i++)
            point_double(&sum);
        point_double_add_var(&sum, &middle[digits[next - 1].value >> 1]);
    }
    for (int i = 0; i < digits[0].position; i++)
        point_double(&sum);
    *r = sum;
}

/* r = the sum of (2 i + 1) buckets[i], by Knuth's running sums. Overwrites the buckets. */
static inline void sum_buckets_var(projective *r, projective buckets[ODD_MULTIPLES]) {
    projective sum = buckets[ODD_MULTIPLES - 1];
    for (int i = ODD_MULTIPLES - 2; i > 0; i--) {
        point_add_var(&buckets[i], &buckets[i + 1]);
        point_add_var(&sum, &buckets[i]);
    }
    point_add_var(&buckets[0], &buckets[1]);
    point_double(&sum);
    point_add_var(&sum, &buckets[0]);
    *r = sum;
}

/* r = k p / 2^halvings, for k below 2^halvings. Each half of p that meets a digit goes into the
 * bucket of that digit's size. */
CB_OUT_OF_LINE void halve_and_add_var(projective *r, const uint64_t k[SCALAR_WORDS],
                                      unsigned halvings, const affine *p) {
    lambda_affine half;
    point_halve_affine_var(&half, p);
    unsigned position = halvings - 1;

    wnaf_digit digits[MAX_DIGITS];
    size_t remaining = wnaf_recode_var(digits, k, SCALAR_WORDS, WINDOW);
    projective buckets[ODD_MULTIPLES];
    for (int i = 0; i < ODD_MULTIPLES; i++)
        buckets[i] = PROJECTIVE_IDENTITY;
    /* A carry out of the top is a digit 1 for p itself. */
    if (remaining > 0 && digits[remaining - 1].position == halvings) {
        projective_from_affine(&buckets[0], p);
        remaining--;
    }

    /* Negation commutes with halving, so `half` keeps the sign of the last digit. */
    bool negative = false;
    while (remaining-- > 0) {
        const wnaf_digit digit = digits[remaining];
        lambda_negate_if(&half, negative != (digit.value < 0));
        point_halve_var(&half, position - digit.position);
        negative = digit.value < 0, position = digit.position;
        point_add_lambda_var(&buckets[__builtin_abs(digit.value) >> 1], &half);
    }
    sum_buckets_var(r, buckets);
}

static const char *start_tables(void) {
    fe_start();
    fe_half_trace_start();
    return NULL;
}

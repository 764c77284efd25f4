/* The multiplication of wnaf.h, but with each digit found from the left just as it is needed: the
 * rival that Longa and Gebotys reject in section 6.1. Variable time.
 *
 * The digits are width-5 windows on 2 k - k, the mutual opposite form. They are as few as a NAF's
 * and index the same table, but two may be neighbours. */
#pragma once

#include <string.h>

#include "curve/encoding.h"
#include "curve/order.h"
#include "method/wnaf_recode.h"

CB_NEEDS(add_onto_factors, "Edwards formulas, whose 2 P + Q allows Q = P");

enum { WINDOW = 5, ODD_MULTIPLES = 1 << (WINDOW - 2) };

typedef struct {
    uint8_t bytes[8 + 8 * SCALAR_WORDS + 8]; /* the scalar, between zeros */
    int top;                                 /* the highest place that is not yet recoded */
} recoder;

/* The next nonzero digit, or one whose value is 0 if none is left. */
CB_OUT_OF_LINE wnaf_digit next_digit_var(recoder *state) {
    enum { STRIDE = 48 }; /* a read gives 57 bits or more: a run of this length and a window */
    while (state->top >= 0) {
        uint64_t bits;
        memcpy(&bits, state->bytes + state->top / 8 + 1, sizeof bits);
        bits <<= 7 - state->top % 8;
        /* A place is nonzero where the scalar's bit differs from the one below. */
        const int run = __builtin_clzll((bits ^ bits << 1) | (uint64_t)1 << (63 - STRIDE));
        state->top -= run;
        if (run == STRIDE)
            continue;
        /* The window as a signed number, plus the bit below it. */
        const int64_t window = (((int64_t)(bits << run) >> (63 - WINDOW)) + 1) >> 1;
        const int zeros = __builtin_ctzll((uint64_t)window);
        state->top -= WINDOW;
        return (wnaf_digit){(int16_t)(window >> zeros), (uint16_t)(state->top + 1 + zeros)};
    }
    return (wnaf_digit){0, 0};
}

/* r = k p, for k below the order and p in the prime subgroup. */
static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (words_are_zero(k, SCALAR_WORDS) || affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }

    /* The accumulator is at least twice the entry at each addition, so the two meet only by
     * wrapping around the order, in the last one. Those few scalars are negated. */
    uint64_t complement[SCALAR_WORDS];
    words_sub(complement, CURVE_ORDER, k, SCALAR_WORDS);
    const bool negated =
        words_are_zero(complement + 1, SCALAR_WORDS - 1) && complement[0] < 2 << WINDOW;

    recoder state = {.top = 64 * SCALAR_WORDS};
    memcpy(state.bytes + 8, negated ? complement : k, 8 * SCALAR_WORDS);
    wnaf_digit last = next_digit_var(&state);

    cached table[2 * ODD_MULTIPLES], *middle = table + ODD_MULTIPLES;
    projective sum;
    odd_multiples_var(middle, ODD_MULTIPLES, p, &sum, (size_t)last.value >> 1);
    for (int i = 0; i < ODD_MULTIPLES; i++)
        cached_negate(&middle[-1 - i], &middle[i]);

    for (wnaf_digit digit; (digit = next_digit_var(&state)).value; last = digit) {
        if (last.position - digit.position > 1)
            point_double(&sum, last.position - digit.position - 1U);
        point_double_add(&sum, &middle[digit.value >> 1]);
    }
    if (last.position)
        point_double(&sum, last.position);

    affine_from_projective_var(r, &sum);
    if (negated)
        affine_negate(r);
}

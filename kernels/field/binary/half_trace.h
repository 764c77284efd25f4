/* The half-trace H(c), the sum of c^(4^i) for i up to (FE_BITS - 1) / 2. It solves
 * x^2 + x = c + Tr(c) (Taverne et al., algorithm 1). Addresses depend on the operand.
 *
 * If e gathers the even coefficients of c, then H(c) = H(odd part of c) + H(e) + e + Tr(e).
 * Repeating that on e leaves odd coefficients, and the even ones of a last e of 32 bits. */
#pragma once

#include "field/binary/lookup.h"

enum { ODD_ROWS = (FE_BITS + 6) / 8, EVEN_ROWS = 4 };

static lookup_row half_trace_odd[ODD_ROWS], half_trace_even[EVEN_ROWS];

/* Brings bits 1, 5, 3 and 7 of each byte together, in that order, as an offset. */
CB_INLINE __m128i odd_bits_offsets(__m128i a) {
    const __m128i odd = a & _mm_set1_epi8((char)0xaa);
    return words_up(odd, OFFSET_SHIFT - 1) ^ words_down(odd, 4 - OFFSET_SHIFT);
}

static void half_trace_row_fill(lookup_row *row, unsigned first_exponent) {
    static const unsigned ORDER[4] = {0, 4, 2, 6};
    fe images[4] = {0};
    for (int i = 0; i < 4; i++) {
        if (first_exponent + ORDER[i] >= FE_BITS)
            continue;
        fe monomial;
        fe_monomial(&monomial, first_exponent + ORDER[i]);
        for (int term = 0; term <= FE_BITS / 2; term++) {
            fe_sqr_n(&images[i], &images[i], 2);
            fe_add(&images[i], &images[i], &monomial);
        }
    }
    lookup_row_fill(row, images);
}

CB_OUT_OF_LINE void fe_half_trace_start(void) {
    for (unsigned i = 0; i < ODD_ROWS; i++)
        half_trace_row_fill(&half_trace_odd[i], 8 * i + 1);
    for (unsigned i = 0; i < EVEN_ROWS; i++)
        half_trace_row_fill(&half_trace_even[i], 8 * i);
}

CB_INLINE void half_trace_add_odd_var(lookup_sum *sum, __m128i coefficients, int digit) {
    lookup_add_var(sum, half_trace_odd + 16 * digit, odd_bits_offsets(coefficients),
                   bytes_in_digit(ODD_ROWS, digit));
}

CB_INLINE __m128i gather_even(__m128i a) {
    return _mm_packus_epi16(gather_bytes(a, 0), _mm_setzero_si128());
}

/* Each digit is looked up as soon as it is final, while the lower ones are still being gathered. */
FE_OPERATION void fe_half_trace_var(fe *r, const fe *c) {
    lookup_sum sum = {0};
    fe gathered = FE_ZERO; /* the sum of every e */
    __m128i e = gather_digit(c->digit[0], c->digit[1], 0);
    gathered.digit[0] = e;
#if FE_BITS > 256
    gathered.digit[1] = gather_digit(c->digit[2], c->digit[3], 0);
    half_trace_add_odd_var(&sum, c->digit[3], 3);
    e = gather_digit(e, gathered.digit[1], 0);
    gathered.digit[0] ^= e;
    half_trace_add_odd_var(&sum, c->digit[2], 2);
#endif
    e = gather_even(e);
    gathered.digit[0] ^= e;
    e = gather_even(e);
    gathered.digit[0] ^= e;
    half_trace_add_odd_var(&sum, c->digit[1] ^ gathered.digit[1], 1);
    half_trace_add_odd_var(&sum, c->digit[0] ^ gathered.digit[0], 0);
    lookup_add_var(&sum, half_trace_even, odd_bits_offsets(words_up(e, 1)), EVEN_ROWS);

    /* In these fields the trace of a polynomial of half the degree is its constant term. */
    gathered.digit[0] &= digit_of(~(uint64_t)1, UINT64_MAX);
    lookup_total(r, &sum);
    fe_add(r, r, &gathered);
}

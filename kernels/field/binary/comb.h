/* The López-Dahab comb with 4-bit windows, vectorised: a second table of multiples by z^4 leaves
 * only shifts by whole bytes. The baseline of Taverne et al. Its addresses depend on `a`. */
#pragma once

#include "field/binary/element.h"

enum { COMB_DIGITS = (FE_BITS + 7 + 127) / 128 };

typedef struct {
    __m128i digit[COMB_DIGITS];
} comb_multiple;

/* table[u] = u b for each u of degree below 4. Leaves b multiplied by z^4. */
CB_INLINE void comb_tabulate(comb_multiple table[16], comb_multiple *b) {
    comb_multiple powers[4], sum = {0};
    FE_UNROLLED
    for (int bit = 0; bit < 4; bit++) {
        powers[bit] = *b;
        FE_UNROLLED
        for (int i = COMB_DIGITS - 1; i >= 0; i--) {
            const __m128i below =
                i ? straddle(b->digit[i - 1], b->digit[i]) : low_to_high(b->digit[0]);
            b->digit[i] = words_up(b->digit[i], 1) ^ words_down(below, 63);
        }
    }
    /* In Gray-code order, each entry is one addition from the last. */
    FE_UNROLLED
    for (int i = 0; i < COMB_DIGITS; i++) {
        table[0].digit[i] = sum.digit[i];
        FE_UNROLLED
        for (unsigned u = 1; u < 16; u++)
            table[u ^ u >> 1].digit[i] = sum.digit[i] ^= powers[__builtin_ctz(u)].digit[i];
    }
}

CB_INLINE void polynomial_mul_var(fe_wide *r, const fe *a, const fe *b) {
    comb_multiple tables[2][16], shifted = {0};
    uint8_t offsets[2][sizeof(fe)]; /* each window times 16 */
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++) {
        shifted.digit[i] = b->digit[i];
        _mm_storeu_si128((__m128i *)offsets[0] + i, words_up(a->digit[i], 4) & _mm_set1_epi8(-16));
        _mm_storeu_si128((__m128i *)offsets[1] + i, a->digit[i] & _mm_set1_epi8(-16));
    }
    comb_tabulate(tables[0], &shifted);
    comb_tabulate(tables[1], &shifted);
    __asm__("" : "+m"(offsets)); /* loading a byte is cheaper than extracting it */

    fe_wide sum = {0};
    FE_UNROLLED
    for (int byte = 15; byte >= 0; byte--) {
        FE_UNROLLED
        for (int i = FE_WIDE_DIGITS - 1; i > 0; i--)
            sum.digit[i] = _mm_alignr_epi8(sum.digit[i], sum.digit[i - 1], 15);
        sum.digit[0] = _mm_slli_si128(sum.digit[0], 1);
        FE_UNROLLED
        for (int at = byte; at < FE_BYTES; at += 16) {
            const char *low = (const char *)tables[0] + offsets[0][at] * (size_t)COMB_DIGITS;
            const char *high = (const char *)tables[1] + offsets[1][at] * (size_t)COMB_DIGITS;
            FE_UNROLLED
            for (int i = 0; i < COMB_DIGITS; i++) {
                sum.digit[at / 16 + i] ^= ((const __m128i *)low)[i] ^ ((const __m128i *)high)[i];
                __asm__(""
                        : "+x"(sum.digit[at / 16 + i])); /* or the sums are reordered and spill */
            }
        }
    }
    *r = sum;
}

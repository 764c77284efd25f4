/* Spreading and gathering coefficients with one look-up per byte, for the squares and square roots
 * of Negre and Robert (section 4.2). Addresses depend on the operand. */
#pragma once

#include "field/binary/element.h"

static uint32_t spread_byte[2][256]; /* the second is the first, 16 bits up */
static uint64_t split_byte[256];     /* even coefficients at bit 0, odd ones at bit 32 */

static void byte_tables_start(void) {
    for (unsigned byte = 0; byte < 256; byte++) {
        for (unsigned i = 0; i < 8; i++) {
            spread_byte[0][byte] |= (byte >> i & 1) << 2 * i;
            split_byte[byte] |= (uint64_t)(byte >> i & 1) << (i / 2 + 32 * (i % 2));
        }
        spread_byte[1][byte] = spread_byte[0][byte] << 16;
    }
}

/* Through memory, since loading a byte is cheaper than extracting it. */
CB_INLINE void spill_bytes(uint8_t (*bytes)[sizeof(fe)], const fe *a) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        _mm_storeu_si128((__m128i *)*bytes + i, a->digit[i]);
    __asm__("" : "+m"(*bytes));
}

CB_INLINE uint64_t spread_word_var(const uint8_t *bytes, int at) {
    uint32_t halves[2] = {0};
    FE_UNROLLED
    for (int i = 0; i < 4; i++)
        if (at + i < FE_BYTES)
            halves[i / 2] |= spread_byte[i % 2][bytes[at + i]];
    return halves[0] | (uint64_t)halves[1] << 32;
}

CB_INLINE uint64_t split_word_var(const uint8_t *bytes, int at) {
    uint64_t word = 0;
    FE_UNROLLED
    for (int i = 0; i < 8; i++)
        if (at + i < FE_BYTES)
            word |= split_byte[bytes[at + i]] << 4 * i;
    return word;
}

CB_INLINE void polynomial_sqr_var(fe_wide *r, const fe *a) {
    uint8_t bytes[sizeof(fe)];
    spill_bytes(&bytes, a);
    FE_UNROLLED
    for (int i = FE_WIDE_DIGITS - 1; i >= 0; i--)
        r->digit[i] = digit_of(spread_word_var(bytes, 8 * i), spread_word_var(bytes, 8 * i + 4));
}

/* a = even^2 + z odd^2. Each half has FE_DIGITS / 2 digits. */
CB_INLINE void polynomial_split_var(__m128i *even, __m128i *odd, const fe *a) {
    uint8_t bytes[sizeof(fe)];
    spill_bytes(&bytes, a);
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS / 2; i++) {
        const __m128i first =
            digit_of(split_word_var(bytes, 32 * i), split_word_var(bytes, 32 * i + 16));
        const __m128i second =
            digit_of(split_word_var(bytes, 32 * i + 8), split_word_var(bytes, 32 * i + 24));
        const __m128i low = _mm_unpacklo_epi32(first, second);
        const __m128i high = _mm_unpackhi_epi32(first, second);
        even[i] = _mm_unpacklo_epi64(low, high);
        odd[i] = _mm_unpackhi_epi64(low, high);
    }
}

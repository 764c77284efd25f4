/* Width-w non-adjacent form, as the list of its nonzero digits. Variable time. */
#pragma once

#include <string.h>

#include "field/integers/words.h"

enum { WNAF_MAX_WORDS = 9 };

typedef struct {
    int16_t value; /* odd, below 2^(w - 1) in size */
    uint16_t position;
} wnaf_digit;

/* Writes the digits from the lowest up and returns their number, at most 64 words / width + 1.
 * Each turn finds the next digit by counting zeros, so nothing branches on single bits.
 * A digit above `largest` in size is taken from a window one bit narrower: Moeller's fractional
 * window, whose digits can number 64 words / (width - 1) + 1. */
CB_INLINE size_t fractional_recode_var(wnaf_digit *digits, const uint64_t *k, size_t words,
                                       unsigned width, unsigned largest) {
    enum { STRIDE = 48 }; /* a read gives 57 bits or more: a run of this length and a window */
    uint8_t bytes[8 * WNAF_MAX_WORDS + 8] = {0};
    memcpy(bytes, k, 8 * words);

    size_t count = 0;
    uint64_t carry = 0;
    for (unsigned position = 0; position <= 64 * words;) {
        uint64_t bits;
        memcpy(&bits, bytes + position / 8, sizeof bits);
        bits >>= position % 8;
        /* Under a carry, it is a run of ones that turns to zeros. */
        const unsigned run = (unsigned)__builtin_ctzll((bits ^ -carry) | (uint64_t)1 << STRIDE);
        position += run;
        if (run == STRIDE)
            continue;
        const uint64_t wide = (bits >> run & ((1U << width) - 1)) + carry;
        const bool too_large =
            largest + 1 < 1U << (width - 1) && wide - largest - 1 < (1U << width) - 2 * largest - 1;
        const unsigned taken = width - too_large;
        const uint64_t window = wide & ((1U << taken) - 1);
        carry = window >> (taken - 1);
        digits[count++] = (wnaf_digit){(int16_t)(window - (carry << taken)), (uint16_t)position};
        position += taken;
    }
    return count;
}

CB_INLINE size_t wnaf_recode_var(wnaf_digit *digits, const uint64_t *k, size_t words,
                                 unsigned width) {
    return fractional_recode_var(digits, k, words, width, (1U << (width - 1)) - 1);
}

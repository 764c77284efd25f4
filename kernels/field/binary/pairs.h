/* Two elements of a binary field, one in each half of AVX2 registers. Constant time. */
#pragma once

#ifndef __AVX2__
#error "needs -mavx2"
#endif

#include "field/binary/element.h"

typedef struct {
    __m256i digit[FE_DIGITS];
} fe_pair;
FE_API_IN_LANES(pair, fe_pair, __m256i);

/* A sum of digits that may start at any word, from word -2 up. Those at odd words are moved into
 * place only once, together. With constant positions, the terms that stay 0 compile to nothing. */
typedef struct {
    __m256i from_word[2 + 2 * FE_WIDE_DIGITS];
} staggered_sum;

#define in_both_halves _mm256_broadcastsi128_si256

CB_INLINE void pair_from_elements(fe_pair *r, const fe *a, const fe *b) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        r->digit[i] = _mm256_set_m128i(b->digit[i], a->digit[i]);
}

CB_INLINE void pair_to_elements(fe *a, fe *b, const fe_pair *pair) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++) {
        a->digit[i] = _mm256_castsi256_si128(pair->digit[i]);
        b->digit[i] = _mm256_extracti128_si256(pair->digit[i], 1);
    }
}

/* sum = sum + digit z^exponent, for an exponent above -128. */
CB_INLINE void staggered_add(staggered_sum *sum, __m256i digit, int exponent) {
    const int word = (exponent + 128) / 64, bit = (exponent + 128) % 64;
    sum->from_word[word] ^= bit ? _mm256_slli_epi64(digit, bit) : digit;
    if (bit)
        sum->from_word[word + 1] ^= _mm256_srli_epi64(digit, 64 - bit);
}

CB_INLINE __m256i staggered_digit(const staggered_sum *sum, int i) {
    const __m256i *at = &sum->from_word[2 + 2 * i];
    return at[0] ^ _mm256_alignr_epi8(at[1], at[-1], 8);
}

/* The bytes that a table gives for the low and the high nibbles of a. */
CB_INLINE void look_up_nibbles(__m256i r[2], __m128i for_low, __m128i for_high, __m256i a) {
    const __m256i nibble = _mm256_set1_epi8(15);
    r[0] = _mm256_shuffle_epi8(in_both_halves(for_low), a & nibble);
    r[1] = _mm256_shuffle_epi8(in_both_halves(for_high), _mm256_srli_epi64(a, 4) & nibble);
}

/* Byte n is the square of nibble n. */
CB_INLINE __m128i spread_nibbles(void) {
    return digit_of(0x1514111005040100, 0x5554515045444140);
}

/* Digit i of the unreduced square. */
CB_INLINE __m256i square_digit(const fe_pair *a, int i) {
    __m256i bytes[2];
    look_up_nibbles(bytes, spread_nibbles(), spread_nibbles(), a->digit[i / 2]);
    return i % 2 ? _mm256_unpackhi_epi8(bytes[0], bytes[1])
                 : _mm256_unpacklo_epi8(bytes[0], bytes[1]);
}

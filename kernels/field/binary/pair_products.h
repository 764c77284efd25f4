/* Two products at once, one in each half of AVX2 registers. Constant time.
 *
 * * Pairs here are loose: of degree below PAIR_BITS, not FE_BITS. In the two-digit fields that is
 * any 256 bits, which saves the last fold of each reduction. `pair_to_reduced` makes it up. */
#pragma once

#include "field/binary/products.h"

#if FE_BITS == 251
#include "field/binary/pairs.h"
#else
#include "field/binary/pair_frobenius.h"
#endif

enum { PAIR_BITS = FE_DIGITS == 2 ? 256 : FE_BITS };

/* The second form is for Valgrind, which lacks the first. */
#ifdef __VPCLMULQDQ__
#define clmul_halves _mm256_clmulepi64_epi128
#else
#define clmul_halves(a, b, words)                                                                  \
    _mm256_set_m128i(                                                                              \
        _mm_clmulepi64_si128(_mm256_extracti128_si256(a, 1), _mm256_extracti128_si256(b, 1),       \
                             words),                                                               \
        _mm_clmulepi64_si128(_mm256_castsi256_si128(a), _mm256_castsi256_si128(b), words))
#endif

CB_INLINE void pair_add(fe_pair *r, const fe_pair *a, const fe_pair *b) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        r->digit[i] = a->digit[i] ^ b->digit[i];
}

/* r = a + (b's first, 0). */
CB_INLINE void pair_add_first(fe_pair *r, const fe_pair *a, const fe_pair *b) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        r->digit[i] = a->digit[i] ^ _mm256_zextsi128_si256(_mm256_castsi256_si128(b->digit[i]));
}

/* r = (a's first, b's first). */
CB_INLINE void pair_firsts(fe_pair *r, const fe_pair *a, const fe_pair *b) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        r->digit[i] = _mm256_inserti128_si256(a->digit[i], _mm256_castsi256_si128(b->digit[i]), 1);
}

CB_INLINE void pair_seconds(fe_pair *r, const fe_pair *a, const fe_pair *b) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        r->digit[i] = _mm256_permute2x128_si256(a->digit[i], b->digit[i], 0x31);
}

/* r = (a's first, b's second). */
CB_INLINE void pair_blend(fe_pair *r, const fe_pair *a, const fe_pair *b) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        r->digit[i] = _mm256_blend_epi32(a->digit[i], b->digit[i], 0xf0);
}

CB_INLINE void pair_swap_halves(fe_pair *r, const fe_pair *a) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        r->digit[i] = _mm256_permute2x128_si256(a->digit[i], a->digit[i], 0x01);
}

CB_INLINE void pair_select(fe_pair *r, __m256i mask, const fe_pair *a, const fe_pair *b) {
    __asm__("" : "+x"(mask)); /* or a compiler may branch on it */
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        r->digit[i] = b->digit[i] ^ ((b->digit[i] ^ a->digit[i]) & mask);
}

CB_INLINE void pair_to_reduced(fe *first, fe *second, const fe_pair *a) {
    pair_to_elements(first, second, a);
#if FE_BITS <= 256
    fe_reduce(first, &(fe_wide){{first->digit[0], first->digit[1]}});
    fe_reduce(second, &(fe_wide){{second->digit[0], second->digit[1]}});
#endif
}

CB_INLINE bool pair_is_in_bounds(const fe_pair *a) {
    uint64_t last[4];
    memcpy(last, &a->digit[FE_DIGITS - 1], sizeof last);
    return FE_DIGITS == 2 || ((last[0] | last[2]) >> PAIR_BITS % 64 | last[1] | last[3]) == 0;
}

/* What Karatsuba multiplies besides the words of two digits of each operand: the sum of each
 * digit's words for a and for b, and the sum of all four for both. */
typedef struct {
    __m256i a, b, totals;
} word_sums;

CB_INLINE __m256i add_words(__m256i low, __m256i high) {
    return _mm256_unpacklo_epi64(low, high) ^ _mm256_unpackhi_epi64(low, high);
}

CB_INLINE word_sums word_sums_of(const __m256i a[2], const __m256i b[2]) {
    return (word_sums){add_words(a[0], a[1]), add_words(b[0], b[1]),
                       add_words(a[0] ^ a[1], b[0] ^ b[1])};
}

/* Four words by four, as seven terms of which term i starts at word i. Eight carry-less products,
 * given `top`, that of the fourth words. Six if those words are zero, which NULL says. */
CB_INLINE void staggered_karatsuba(__m256i term[7], const __m256i a[2], const __m256i b[2],
                                   word_sums sums, const __m256i *top) {
    const __m256i a_sum = a[0] ^ a[1], b_sum = b[0] ^ b[1];
    const __m256i third = clmul_halves(a[1], b[1], 0x00), second = clmul_halves(a[0], b[0], 0x11);
    const __m256i shared = second ^ third;
    __m256i sum_high = second;
    term[6] = term[5] = _mm256_setzero_si256();
    if (top) {
        term[6] = *top;
        term[5] = clmul_halves(sums.a, sums.b, 0x11) ^ third ^ *top;
        sum_high = clmul_halves(a_sum, b_sum, 0x11);
    }
    term[4] = shared ^ term[6] ^ sum_high;
    term[0] = clmul_halves(a[0], b[0], 0x00);
    term[1] = clmul_halves(sums.a, sums.b, 0x00) ^ term[0] ^ second;
    const __m256i sum_low = clmul_halves(a_sum, b_sum, 0x00);
    term[2] = shared ^ term[0] ^ sum_low;
    term[3] = clmul_halves(sums.totals, sums.totals, 0x01) ^ sum_low ^ sum_high ^ term[1] ^ term[5];
}

/* Nine carry-less products, or 23 for seven words. */
CB_INLINE void staggered_add_product(staggered_sum *sum, const fe_pair *a, const fe_pair *b) {
    CB_REQUIRE(pair_is_in_bounds(a) && pair_is_in_bounds(b));
    __m256i *at = &sum->from_word[2], low[7];
    const word_sums lower = word_sums_of(a->digit, b->digit);
    const __m256i top = clmul_halves(a->digit[1], b->digit[1], 0x11);
    staggered_karatsuba(low, a->digit, b->digit, lower, &top);
#if FE_BITS <= 256
    FE_UNROLLED
    for (int i = 0; i < 7; i++)
        at[i] ^= low[i];
#else
    /* (low + high z^256) (1 + z^256) + middle z^256. Word 7 is zero, so the middle product has the
     * same fourth words as the low one. */
    const word_sums upper = word_sums_of(a->digit + 2, b->digit + 2);
    const word_sums both = {lower.a ^ upper.a, lower.b ^ upper.b, lower.totals ^ upper.totals};
    const __m256i a_sum[2] = {a->digit[0] ^ a->digit[2], a->digit[1] ^ a->digit[3]};
    const __m256i b_sum[2] = {b->digit[0] ^ b->digit[2], b->digit[1] ^ b->digit[3]};
    __m256i high[7], middle[7];
    staggered_karatsuba(high, a->digit + 2, b->digit + 2, upper, NULL);
    staggered_karatsuba(middle, a_sum, b_sum, both, &top);
    FE_UNROLLED
    for (int i = 0; i < 9; i++) {
        const __m256i zero = _mm256_setzero_si256();
        const __m256i outer = (i < 7 ? low[i] : zero) ^ (i >= 4 ? high[i - 4] : zero);
        at[i] ^= outer;
        at[i + 4] ^= outer ^ (i < 7 ? middle[i] : zero);
    }
#endif
}

CB_INLINE void staggered_add_square(staggered_sum *sum, const fe_pair *a) {
    FE_UNROLLED
    for (int i = FE_WIDE_DIGITS - 1; i >= 0; i--)
        staggered_add(sum, square_digit(a, i), 128 * i);
}

/* r = sum, loosely reduced. With `is_square` it has no term at an odd word. Overwrites the sum. */
CB_INLINE void pair_fold(fe_pair *r, staggered_sum *sum, bool is_square) {
#if FE_BITS == 251
    /* z^256 = z^12 + z^9 + z^7 + z^5. Word 7 goes first, since 12 bits of it land in word 4. */
    const __m256i tail = _mm256_set1_epi64x(0x12a0);
    __m256i *at = &sum->from_word[2];
    const __m256i top = is_square ? at[6] : staggered_digit(sum, 3);
    at[3] ^= clmul_halves(top, tail, 0x01);
    at[2] ^= clmul_halves(top, tail, 0x00);
    const __m256i upper = staggered_digit(sum, 2);
    at[1] ^= clmul_halves(upper, tail, 0x01);
    at[0] ^= clmul_halves(upper, tail, 0x00);
    r->digit[0] = staggered_digit(sum, 0);
    r->digit[1] = staggered_digit(sum, 1);
#elif FE_BITS == 233
    /* z^256 = z^97 + z^23, so digit 3 ends below z^353 and digit 2 below z^225. */
    FE_UNROLLED
    for (int i = 3; i >= 2; i--) {
        const __m256i excess = is_square && i == 3 ? sum->from_word[8] : staggered_digit(sum, i);
        staggered_add(sum, excess, 128 * i - FE_BITS);
        staggered_add(sum, excess, 128 * i - FE_BITS + FE_MIDDLE_TERM);
    }
    r->digit[0] = staggered_digit(sum, 0);
    r->digit[1] = staggered_digit(sum, 1);
#else
    (void)is_square;
    pair_reduce(r, sum, FE_WIDE_DIGITS - 1, FE_WIDE_DIGITS);
#endif
    CB_REQUIRE(pair_is_in_bounds(r));
}

FE_OPERATION void pair_mul(fe_pair *r, const fe_pair *a, const fe_pair *b) {
    staggered_sum sum = {0};
    staggered_add_product(&sum, a, b);
    pair_fold(r, &sum, false);
}

/* (r, s) = (a b, c d), for formulas whose products are few. */
CB_OUT_OF_LINE void fe_mul_two(fe *r, const fe *a, const fe *b, fe *s, const fe *c, const fe *d) {
    fe_pair left, right;
    pair_from_elements(&left, a, c);
    pair_from_elements(&right, b, d);
    pair_mul(&left, &left, &right);
    pair_to_reduced(r, s, &left);
}

/* r = a b + c^2, with one reduction. */
FE_OPERATION void pair_mul_add_sqr(fe_pair *r, const fe_pair *a, const fe_pair *b,
                                   const fe_pair *c) {
    CB_REQUIRE(pair_is_in_bounds(c));
    staggered_sum sum = {0};
    staggered_add_product(&sum, a, b);
    staggered_add_square(&sum, c);
    pair_fold(r, &sum, false);
}

#if FE_BITS == 409
/* Reduces before it spreads, when there are half as many digits. With h = a / z^205, the upper part
 * of the square is h^2 z^410 = z h^2 + (z^44 h)^2. What z^44 h has from z^205 up joins h. */
FE_OPERATION void pair_sqr_loose(fe_pair *r, const fe_pair *a) {
    CB_REQUIRE(pair_is_in_bounds(a));
    const __m256i *d = a->digit;
    __m256i odd[2], even[2];
    FE_UNROLLED
    for (int i = 0; i < 2; i++)
        odd[i] = _mm256_srli_epi64(_mm256_alignr_epi8(d[i + 2], d[i + 1], 8), 13) ^
                 _mm256_slli_epi64(d[i + 2], 51);
    odd[0] ^= _mm256_srli_epi64(_mm256_srli_si256(odd[1], 4), 1);
    even[0] =
        d[0] ^ _mm256_slli_epi64(odd[0], 44) ^ _mm256_srli_epi64(_mm256_slli_si256(odd[0], 8), 20);
    even[1] = d[1] ^ _mm256_slli_epi64(odd[1], 44) ^
              _mm256_srli_epi64(_mm256_alignr_epi8(odd[1], odd[0], 8), 20);
    even[1] &= in_both_halves(digit_of(UINT64_MAX, (1 << 13) - 1));

    const __m128i spread = spread_nibbles();
    FE_UNROLLED
    for (int i = 0; i < 2; i++) {
        __m256i evens[2], odds[2];
        look_up_nibbles(evens, spread, spread, even[i]);
        look_up_nibbles(odds, words_up(spread, 1), words_up(spread, 1), odd[i]);
        r->digit[2 * i] = _mm256_unpacklo_epi8(evens[0] ^ odds[0], evens[1] ^ odds[1]);
        r->digit[2 * i + 1] = _mm256_unpackhi_epi8(evens[0] ^ odds[0], evens[1] ^ odds[1]);
    }
}
#else
FE_OPERATION void pair_sqr_loose(fe_pair *r, const fe_pair *a) {
    CB_REQUIRE(pair_is_in_bounds(a));
    staggered_sum sum = {0};
    staggered_add_square(&sum, a);
    pair_fold(r, &sum, true);
}
#endif

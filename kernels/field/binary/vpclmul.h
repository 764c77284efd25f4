/* The Karatsuba multiplication of clmul.h for three and a half digits, with two of its nine digit
 * products to each 256-bit VPCLMULQDQ: 13 instructions in place of 25. */
#pragma once

#include "field/binary/element.h"

_Static_assert(FE_BITS > 384 && FE_BITS <= 448, "the top digit must be one word");

/* first = a's low digit times b's, and second likewise for the high ones. */
CB_INLINE void digit_products(__m128i first[2], __m128i second[2], __m256i a, __m256i b) {
    const __m256i low = _mm256_clmulepi64_epi128(a, b, 0x00);
    const __m256i high = _mm256_clmulepi64_epi128(a, b, 0x11);
    const __m256i folded = _mm256_unpacklo_epi64(a, b) ^ _mm256_unpackhi_epi64(a, b);
    const __m256i middle = _mm256_clmulepi64_epi128(folded, folded, 0x01) ^ (low ^ high);
    const __m256i halves[2] = {low ^ _mm256_slli_si256(middle, 8),
                               high ^ _mm256_srli_si256(middle, 8)};
    for (int i = 0; i < 2; i++) {
        first[i] = _mm256_castsi256_si128(halves[i]);
        second[i] = _mm256_extracti128_si256(halves[i], 1);
    }
}

/* One level of Karatsuba, from the products of the low halves, the high halves and their sums.
 * Each has 2 n digits. */
CB_INLINE void karatsuba_join(__m128i *r, const __m128i *low, const __m128i *high,
                              const __m128i *sum, int n) {
    for (int i = 0; i < n; i++) {
        const __m128i shared = low[n + i] ^ high[i];
        r[i] = low[i];
        r[n + i] = shared ^ low[i] ^ sum[i];
        r[2 * n + i] = shared ^ high[n + i] ^ sum[n + i];
        r[3 * n + i] = high[n + i];
    }
}

/* The eight full digits to multiply, in pairs. Digit i of a is d[i]; a pair is put together from
 * its halves, since a 256-bit load of two recent stores would stall. */
CB_INLINE void karatsuba_operands(__m256i pairs[4], const __m128i d[4]) {
    pairs[0] = _mm256_set_m128i(d[2], d[0]);
    pairs[1] = pairs[0] ^ _mm256_set_m128i(d[3], d[1]);
    pairs[2] = _mm256_set_m128i(d[1] ^ d[3], d[0] ^ d[2]);
    pairs[3] = _mm256_set_m128i((d[1] ^ d[3]) ^ (d[0] ^ d[2]), d[1]);
}

CB_INLINE void polynomial_mul(fe_wide *r, const fe *a, const fe *b) {
    __m256i x[4], y[4];
    karatsuba_operands(x, a->digit);
    karatsuba_operands(y, b->digit);

    /* Each is named for the digits that its operands sum. */
    __m128i p0[2], p1[2], p2[2], p01[2], p23[2], p02[2], p13[2], p0123[2];
    digit_products(p0, p2, x[0], y[0]);
    digit_products(p01, p23, x[1], y[1]);
    digit_products(p02, p13, x[2], y[2]);
    digit_products(p1, p0123, x[3], y[3]);
    const __m128i p3[2] = {_mm_clmulepi64_si128(a->digit[3], b->digit[3], 0), _mm_setzero_si128()};

    __m128i low[4], high[4], sum[4], product[8];
    karatsuba_join(low, p0, p1, p01, 1);
    karatsuba_join(high, p2, p3, p23, 1);
    karatsuba_join(sum, p02, p13, p0123, 1);
    karatsuba_join(product, low, high, sum, 2);
    FE_UNROLLED
    for (int i = 0; i < FE_WIDE_DIGITS; i++)
        r->digit[i] = product[i];
}

/* Karatsuba multiplication on 128-bit digits, three carry-less products to a digit (Taverne et al.,
 * section 2.1). Constant time. */
#pragma once

#include "field/binary/element.h"

#define clmul_low(a, b) _mm_clmulepi64_si128(a, b, 0x00)
#define clmul_high(a, b) _mm_clmulepi64_si128(a, b, 0x11)

/* Two digits by two in nine products, or seven if the top word of both operands is zero. */
CB_INLINE void karatsuba_256(__m128i r[4], const __m128i a[2], const __m128i b[2], bool is_short) {
    const __m128i a_sum = a[0] ^ a[1], b_sum = b[0] ^ b[1];
    const __m128i a_folded = _mm_unpacklo_epi64(a[0], a[1]) ^ _mm_unpackhi_epi64(a[0], a[1]);
    const __m128i b_folded = _mm_unpacklo_epi64(b[0], b[1]) ^ _mm_unpackhi_epi64(b[0], b[1]);

    const __m128i top_low = clmul_low(a[1], b[1]);
    __m128i top_high = _mm_setzero_si128(), top = top_high;
    if (!is_short) {
        top_high = clmul_high(a[1], b[1]);
        top = clmul_high(a_folded, b_folded) ^ top_low ^ top_high;
    }
    const __m128i bottom_low = clmul_low(a[0], b[0]), bottom_high = clmul_high(a[0], b[0]);
    const __m128i bottom = clmul_low(a_folded, b_folded) ^ bottom_low ^ bottom_high;
    const __m128i sum_low = clmul_low(a_sum, b_sum), sum_high = clmul_high(a_sum, b_sum);
    const __m128i sum =
        clmul_low(a_sum ^ _mm_shuffle_epi32(a_sum, 0x4e), b_sum ^ _mm_shuffle_epi32(b_sum, 0x4e));

    /* bottom, middle and top lie a word off the digits, and are moved into place only once. */
    const __m128i middle = sum ^ sum_low ^ sum_high ^ bottom ^ top;
    const __m128i shared = bottom_high ^ top_low;
    r[0] = bottom_low ^ low_to_high(bottom);
    r[1] = shared ^ bottom_low ^ sum_low ^ straddle(bottom, middle);
    r[2] = shared ^ top_high ^ sum_high ^ straddle(middle, top);
    r[3] = top_high ^ high_to_low(top);
}

CB_INLINE void polynomial_mul(fe_wide *r, const fe *a, const fe *b) {
#if FE_BITS <= 256
    karatsuba_256(r->digit, a->digit, b->digit, false);
#else
    _Static_assert(FE_BITS <= 448, "the top word must be zero");
    __m128i low[4], high[4], sum[4];
    const __m128i a_sum[2] = {a->digit[0] ^ a->digit[2], a->digit[1] ^ a->digit[3]};
    const __m128i b_sum[2] = {b->digit[0] ^ b->digit[2], b->digit[1] ^ b->digit[3]};
    karatsuba_256(high, a->digit + 2, b->digit + 2, true);
    karatsuba_256(low, a->digit, b->digit, false);
    karatsuba_256(sum, a_sum, b_sum, false);
    const __m128i shared[2] = {low[2] ^ high[0], low[3] ^ high[1]};
    *r = (fe_wide){{low[0], low[1], shared[0] ^ low[0] ^ sum[0], shared[1] ^ low[1] ^ sum[1],
                    shared[0] ^ high[2] ^ sum[2], shared[1] ^ sum[3], high[2]}};
#endif
}

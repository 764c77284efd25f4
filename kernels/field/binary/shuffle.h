/* Spreading and gathering coefficients with byte shuffles, for squares and square roots (Taverne et
 * al., section 2.2). Constant time. */
#pragma once

#include "field/binary/element.h"

CB_INLINE __m128i low_nibbles(__m128i a) {
    return a & _mm_set1_epi8(0x0f);
}

CB_INLINE __m128i high_nibbles(__m128i a) {
    return low_nibbles(words_down(a, 4));
}

/* The even (parity 0) or odd coefficients of each 16 bits, in the low byte of those bits. */
CB_INLINE __m128i gather_bytes(__m128i a, int parity) {
    const __m128i pairs = parity ? _mm_setr_epi8(0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3)
                                 : _mm_setr_epi8(0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3);
    const __m128i nibbles = _mm_shuffle_epi8(pairs, low_nibbles(a)) |
                            _mm_shuffle_epi8(words_up(pairs, 2), high_nibbles(a));
    return _mm_maddubs_epi16(nibbles, _mm_set1_epi16(0x1001));
}

/* The even or odd coefficients of two digits, as one. */
CB_INLINE __m128i gather_digit(__m128i low, __m128i high, int parity) {
    return _mm_packus_epi16(gather_bytes(low, parity), gather_bytes(high, parity));
}

#ifndef FE_BYTE_TABLES
CB_INLINE void polynomial_sqr(fe_wide *r, const fe *a) {
    const __m128i spread =
        _mm_setr_epi8(0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85);
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++) {
        const __m128i low = _mm_shuffle_epi8(spread, low_nibbles(a->digit[i]));
        const __m128i high = _mm_shuffle_epi8(spread, high_nibbles(a->digit[i]));
        r->digit[2 * i] = _mm_unpacklo_epi8(low, high);
        if (2 * i + 1 < FE_WIDE_DIGITS)
            r->digit[2 * i + 1] = _mm_unpackhi_epi8(low, high);
    }
}

/* a = even^2 + z odd^2. Each half has FE_DIGITS / 2 digits. */
CB_INLINE void polynomial_split(__m128i *even, __m128i *odd, const fe *a) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS / 2; i++) {
        odd[i] = gather_digit(a->digit[2 * i], a->digit[2 * i + 1], 1);
        even[i] = gather_digit(a->digit[2 * i], a->digit[2 * i + 1], 0);
    }
}
#endif

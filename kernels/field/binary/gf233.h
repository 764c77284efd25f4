/* GF(2^233), modulo z^233 + z^74 + 1. */
#pragma once

#define FE_BITS 233
#include "field/binary/element.h"

/* z^256 = z^23 + z^97 folds the two upper digits; then the 23 bits from z^233 up are folded. */
CB_INLINE void fe_reduce(fe *r, const fe_wide *wide) {
    const __m128i *c = wide->digit;
    const __m128i across3 = words_down(c[3], 41) ^ words_up(c[3], 33);
    const __m128i c2 = c[2] ^ words_down(c[3], 31) ^ high_to_low(across3);
    const __m128i across2 = words_down(c2, 41) ^ words_up(c2, 33);
    const __m128i c1 = c[1] ^ words_up(c[3], 23) ^ words_down(c2, 31) ^ straddle(across2, across3);
    const __m128i c0 = c[0] ^ words_up(c2, 23) ^ low_to_high(across2);
    const __m128i top = c1 & digit_of(0, UINT64_MAX << 41);
    r->digit[0] = c0 ^ _mm_unpackhi_epi64(words_down(c1, 41), words_down(top, 31));
    r->digit[1] = c1 ^ top;
}

static const unsigned FE_CHAIN[] = {1, 2, 3, 6, 7, 14, 28, 29, 58, 116, 232};
#include "field/binary/field.h"

/* For pair_frobenius.h. */
enum { FE_MIDDLE_TERM = 74 };
static const int FE_ROOT_OF_Z[] = {32, 69, 117, 154, 191, 228};

/* The trace is the sum of coefficients 0 and 159. */
CB_INLINE fe_mask fe_trace_mask(const fe *a) {
    return _mm_shuffle_epi32(_mm_srai_epi32(words_up(a->digit[0], 31) ^ a->digit[1], 31), 0);
}

/* sqrt(z) = (1 + z^37) / z^116. Adding q times the modulus to t = (1 + z^37) odd makes the division
 * exact, where q = (1 + z^74) t mod z^116. The quotient is odd / z^79 + q / z^42 + q z^117. */
CB_INLINE void fe_join_root(fe *r, const __m128i even[1], const __m128i odd[1]) {
    const __m128i t = odd[0] ^ words_up(odd[0], 37) ^ words_down(low_to_high(odd[0]), 27);
    const __m128i q = (t ^ words_up(low_to_high(t), 10)) & digit_of(UINT64_MAX, UINT64_MAX >> 12);
    const __m128i q_high = high_to_low(q);
    r->digit[0] = even[0] ^ words_down(high_to_low(odd[0]), 15) ^ words_down(q, 42) ^
                  words_up(q_high, 22) ^ words_up(low_to_high(q), 53);
    r->digit[1] = words_down(q, 11) ^ words_up(q_high, 53);
}

static inline void fe_root_start(void) {
}

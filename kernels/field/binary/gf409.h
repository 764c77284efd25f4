/* GF(2^409), modulo z^409 + z^87 + 1. */
#pragma once

#define FE_BITS 409
#include "field/binary/element.h"

/* z^448 = z^39 + z^126 sends a digit three digits down, and to the places one word below and one
 * word above that. `across[i]` collects what starts a word below digit i. */
CB_INLINE __m128i fold_aligned(__m128i a) {
    return words_down(a, 25) ^ words_up(a, 62);
}

CB_INLINE void fe_reduce(fe *r, const fe_wide *wide) {
    const __m128i *c = wide->digit;
    __m128i across[5];
    across[4] = words_down(c[6], 2);
    across[3] = words_down(c[5], 2) ^ words_up(c[6], 39);
    across[2] = words_down(c[4], 2) ^ words_up(c[5], 39);
    const __m128i c3 = c[3] ^ fold_aligned(c[6]) ^ straddle(across[3], across[4]);
    const __m128i top = c3 & digit_of(UINT64_MAX << 25, UINT64_MAX);
    across[1] = words_down(top, 2) ^ words_up(c[4], 39);
    across[0] = words_up(top, 39);
    r->digit[0] = c[0] ^ fold_aligned(top) ^ straddle(across[0], across[1]);
    r->digit[1] = c[1] ^ fold_aligned(c[4]) ^ straddle(across[1], across[2]);
    r->digit[2] = c[2] ^ fold_aligned(c[5]) ^ straddle(across[2], across[3]);
    r->digit[3] = c3 ^ top;
}

static const unsigned FE_CHAIN[] = {1, 2, 3, 6, 12, 24, 48, 51, 102, 204, 408};
#include "field/binary/field.h"

/* For pair_frobenius.h. */
enum { FE_MIDDLE_TERM = 87 };
static const int FE_ROOT_OF_Z[] = {44, 205};

/* The trace is coefficient 0. */
CB_INLINE fe_mask fe_trace_mask(const fe *a) {
    return _mm_shuffle_epi32(_mm_srai_epi32(words_up(a->digit[0], 31), 31), 0);
}

/* sqrt(z) = z^44 + z^205, and `odd` has 204 bits, so nothing needs reducing. */
CB_INLINE void fe_join_root(fe *r, const __m128i even[2], const __m128i odd[2]) {
    const __m128i first = low_to_high(odd[0]), second = straddle(odd[0], odd[1]);
    r->digit[0] = even[0] ^ words_up(odd[0], 44) ^ words_down(first, 20);
    r->digit[1] = even[1] ^ words_up(odd[1], 44) ^ words_down(second, 20) ^ words_up(first, 13);
    r->digit[2] = words_up(second, 13) ^ words_down(odd[0], 51);
    r->digit[3] = words_up(high_to_low(odd[1]), 13) ^ words_down(odd[1], 51);
}

static inline void fe_root_start(void) {
}

/* Scalars for halving: k P = (2^n k mod order) P / 2^n. Variable time. */
#pragma once

#include <string.h>

#include "curve/random_binary.h"
#include "field/integers/words.h"

enum { TOP_WORD = SCALAR_WORDS - 1, TOP_BIT = (ORDER_BITS - 1) % 64 };

/* k = 2^bits k mod order, for 1 to 63 bits. What passes the order's top bit is taken off again as
 * that multiple of the order's tail, which is far below the order. */
CB_INLINE void scalar_shift_word_var(uint64_t k[SCALAR_WORDS], unsigned bits) {
    const uint64_t excess =
        (uint64_t)(((uint128)k[TOP_WORD] << 64 | k[TOP_WORD - 1]) >> (64 + TOP_BIT - bits));
    for (int i = TOP_WORD; i > 0; i--)
        k[i] = k[i] << bits | k[i - 1] >> (64 - bits);
    k[0] <<= bits;
    k[TOP_WORD] &= ((uint64_t)1 << TOP_BIT) - 1;

    uint64_t owed = 0;
    for (int i = 0; i < SCALAR_WORDS; i++) {
        const uint128 taken = (uint128)excess * (i < ORDER_TAIL_WORDS ? CURVE_ORDER[i] : 0) + owed;
        owed = (uint64_t)(taken >> 64) + __builtin_sub_overflow(k[i], (uint64_t)taken, &k[i]);
    }
    if (__builtin_expect(owed != 0, 0)) {
        uint128 sum = 0;
        for (int i = 0; i < SCALAR_WORDS; i++) {
            sum = (sum >> 64) + k[i] + CURVE_ORDER[i];
            k[i] = (uint64_t)sum;
        }
    }
}

/* r = 2^bits k mod order, for k below the order. r may alias k. */
CB_INLINE void scalar_shift_var(uint64_t r[SCALAR_WORDS], const uint64_t k[SCALAR_WORDS],
                                unsigned bits) {
    uint64_t shifted[SCALAR_WORDS];
    for (int i = 0; i < SCALAR_WORDS; i++)
        shifted[i] = k[i];
    for (unsigned i = 0; i < bits / 63; i++)
        scalar_shift_word_var(shifted, 63);
    if (bits % 63)
        scalar_shift_word_var(shifted, bits % 63);
    for (int i = 0; i < SCALAR_WORDS; i++)
        r[i] = shifted[i];
}

/* The bits of k from `from` up to and without `to`, as a number. */
CB_INLINE void scalar_slice(uint64_t r[SCALAR_WORDS], const uint64_t k[SCALAR_WORDS], unsigned from,
                            unsigned to) {
    uint64_t padded[2 * SCALAR_WORDS] = {0};
    memcpy(padded, k, sizeof *k * (to / 64 + 1));
    padded[to / 64] &= ((uint64_t)1 << to % 64) - 1;
    const uint64_t *first = padded + from / 64;
    for (int i = 0; i < SCALAR_WORDS; i++)
        r[i] = (uint64_t)(((uint128)first[i + 1] << 64 | first[i]) >> from % 64);
}

/* Integers modulo the order of edwards25519's base point, which is 2^252 + e for an e below 2^125.
 * Constant time. */
#pragma once

#include "curve/order.h"
#include "field/integers/words.h"

enum { ORDER_WORDS = 4, EXCESS_WORDS = 2 };
#define BELOW_BIT_252 (UINT64_MAX >> 4)

/* r = a b + the first `a_words` of r, in a_words + b_words words. */
CB_INLINE void add_whole_product(uint64_t *r, const uint64_t *a, int a_words, const uint64_t *b,
                                 int b_words) {
#pragma GCC unroll 8
    for (int j = 0; j < b_words; j++) {
        uint64_t carry = 0;
#pragma GCC unroll 8
        for (int i = 0; i < a_words; i++) {
            const uint128 sum = (uint128)a[i] * b[j] + r[i + j] + carry;
            r[i + j] = (uint64_t)sum, carry = (uint64_t)(sum >> 64);
        }
        r[a_words + j] = carry;
    }
}

/* Splits a at bit 252: it keeps the low part, and `folded`, which was 0, gets e times the rest. */
CB_INLINE void fold_at_order(uint64_t *folded, uint64_t *a, int words) {
    uint64_t high[ORDER_WORDS + 1];
#pragma GCC unroll 8
    for (int i = 3; i < words; i++)
        high[i - 3] = a[i] >> 60 | (i + 1 < words ? a[i + 1] << 4 : 0);
    a[3] &= BELOW_BIT_252;
    add_whole_product(folded, high, words - 3, CURVE_ORDER, EXCESS_WORDS);
}

/* r = a + the order, if the mask is set. */
CB_INLINE void add_order_if(uint64_t r[ORDER_WORDS], const uint64_t *a, uint64_t mask) {
    __asm__("" : "+r"(mask));
    uint128 sum = 0;
#pragma GCC unroll 4
    for (int i = 0; i < ORDER_WORDS; i++) {
        sum = (sum >> 64) + a[i] + (CURVE_ORDER[i] & mask);
        r[i] = (uint64_t)sum;
    }
}

/* r = a - b modulo the order, for both below it. */
CB_INLINE void scalar_sub(uint64_t r[ORDER_WORDS], const uint64_t *a, const uint64_t *b) {
    words_sub(r, a, b, ORDER_WORDS);
    add_order_if(r, r, -(r[3] >> 63));
}

/* Each fold changes the sign. They leave less than 2^385, 2^258 and 2^131. Overwrites a. */
CB_OUT_OF_LINE void scalar_from_wide(uint64_t r[ORDER_WORDS], uint64_t a[2 * ORDER_WORDS]) {
    uint64_t first[7] = {0}, second[6] = {0}, third[4] = {0};
    fold_at_order(first, a, 8);
    fold_at_order(second, first, 7);
    fold_at_order(third, second, 5);
    scalar_sub(second, second, third);
    scalar_sub(first, first, second);
    scalar_sub(r, a, first);
}

/* r = a b + c modulo the order, for any four words each. */
static inline void scalar_mul_add(uint64_t r[ORDER_WORDS], const uint64_t *a, const uint64_t *b,
                                  const uint64_t *c) {
    uint64_t sum[2 * ORDER_WORDS] = {c[0], c[1], c[2], c[3]};
    add_whole_product(sum, a, ORDER_WORDS, b, ORDER_WORDS);
    scalar_from_wide(r, sum);
}

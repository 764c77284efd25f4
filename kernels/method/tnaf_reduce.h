/* Solinas's partial reduction of a scalar modulo delta = (tau^m - 1) / (tau - 1), which acts as 0
 * on the prime subgroup. tau^2 = -tau - 2. Nothing branches on the scalar. The curve defines:
 *
 *   DELTA                 delta = DELTA[0] + DELTA[1] tau, in two's complement
 *   MINUS_DELTA_INVERSE   the two coordinates of -1 / delta, which are positive on both curves,
 *                         times 2^(64 (SCALAR_WORDS + 1)) and rounded down
 */
#pragma once

#include "curve/koblitz.h"
#include "field/integers/words.h"

/* part[0] + part[1] tau, in two's complement. A reduced scalar leaves 40 bits or more to spare. */
typedef struct {
    uint64_t part[2][RING_WORDS];
} ring_element;

/* r = r + a b, modulo 2^(64 r_words). */
CB_INLINE void words_add_product(uint64_t *r, int r_words, const uint64_t *a, int a_words,
                                 const uint64_t *b, int b_words) {
    _Pragma("GCC unroll 8") for (int i = 0; i < a_words; i++) {
        uint64_t carry = 0;
        _Pragma("GCC unroll 8") for (int j = 0; j < b_words; j++) {
            if (i + j < r_words) {
                const uint128 sum = (uint128)a[i] * b[j] + r[i + j] + carry;
                r[i + j] = (uint64_t)sum;
                carry = (uint64_t)(sum >> 64);
            }
        }
        /* No earlier row has reached this word; r must have come with 0 there. */
        if (i + b_words < r_words)
            r[i + b_words] = carry;
    }
}

CB_INLINE void ring_add_product(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    words_add_product(r, RING_WORDS, a, RING_WORDS, b, RING_WORDS);
}

/* With both coordinates rounded, the step that remains to the element nearest in norm. `error` is
 * what the rounding took off, in units of 2^-60. */
CB_INLINE void nearest_step(int step[2], const int64_t error[2]) {
    const int64_t one = (int64_t)1 << 60, along = 2 * error[0] - error[1];
    const int64_t rising = error[0] + 3 * error[1], falling = error[0] - 4 * error[1];
    const int right = along >= one, left = along < -one;
    step[0] = (right & (rising >= -one)) - (left & (rising < one));
    step[1] = ((left & (rising >= one)) | (!left & (falling < -2 * one))) -
              ((right & (rising < -one)) | (!right & (falling >= 2 * one)));
}

/* r = k + q delta, with q nearest to -k / delta as far as 60 bits of fraction can tell. */
CB_OUT_OF_LINE void tnaf_reduce(ring_element *r, const uint64_t k[SCALAR_WORDS]) {
    enum { PRODUCT_WORDS = SCALAR_WORDS + 1 + RING_WORDS };
    uint64_t product[2][PRODUCT_WORDS] = {{0}}, q[2][RING_WORDS];
    int64_t error[2];
    int step[2];
    for (int i = 0; i < 2; i++) {
        words_add_product(product[i], PRODUCT_WORDS, k, SCALAR_WORDS, MINUS_DELTA_INVERSE[i],
                          RING_WORDS + 1);
        error[i] = (int64_t)product[i][SCALAR_WORDS] >> 4;
    }
    nearest_step(step, error);
    for (int i = 0; i < 2; i++) {
        int128 carry = step[i] + (error[i] < 0);
        for (int j = 0; j < RING_WORDS; j++, carry >>= 64) {
            carry += product[i][SCALAR_WORDS + 1 + j];
            q[i][j] = (uint64_t)carry;
        }
    }

    /* q delta = q0 d0 - 2 q1 d1 + (q0 d1 + q1 d0 - q1 d1) tau */
    uint64_t q1_d1[RING_WORDS] = {0};
    ring_add_product(q1_d1, q[1], DELTA[1]);
    words_sub(r->part[0], k, q1_d1, RING_WORDS);
    words_sub(r->part[0], r->part[0], q1_d1, RING_WORDS);
    words_sub(r->part[1], (const uint64_t[RING_WORDS]){0}, q1_d1, RING_WORDS);
    ring_add_product(r->part[0], q[0], DELTA[0]);
    ring_add_product(r->part[1], q[0], DELTA[1]);
    ring_add_product(r->part[1], q[1], DELTA[0]);
}

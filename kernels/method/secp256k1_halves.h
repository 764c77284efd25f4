/* A scalar of secp256k1 as k0 + k1 lambda, in signed digits and in constant time (Gallant, Lambert
 * and Vanstone).
 *
 * The halves are (k, 0) less a near point of the lattice. Each quotient is off by at most
 * 1/2 + 2^-65, so |k0| < 0.64 * 2^128 and |k1| < 0.55 * 2^128. */
#pragma once

#include "curve/secp256k1.h"

CB_NEEDS(SCALAR_WORDS, "a curve's scalars");

/* The digits are those of a half. */
#define SCALAR_BITS 128
#include "method/signed_recode.h"

/* Room for a half and its sign. */
enum { HALF_WORDS = 3 };

/* sum += a b, modulo 2^(64 count). Words of sum from a_count upwards must be 0. */
CB_INLINE void add_short_product(uint64_t *sum, int count, const uint64_t *a, int a_count,
                                 const uint64_t *b, int b_count) {
#pragma GCC unroll 4
    for (int j = 0; j < b_count; j++) {
        uint128 carry = 0;
#pragma GCC unroll 8
        for (int i = 0; i <= a_count; i++) {
            if (i + j >= count)
                continue;
            carry += (uint128)(i < a_count ? a[i] : 0) * b[j] + sum[i + j];
            sum[i + j] = (uint64_t)carry;
            carry >>= 64;
        }
    }
}

/* r = k g / 2^320, rounded. It is below 2^128. */
CB_INLINE void nearest_quotient(uint64_t r[2], const uint64_t k[4], const uint64_t g[3]) {
    uint64_t product[7] = {0};
    add_short_product(product, 7, k, 4, g, 3);
    const uint128 quotient = ((uint128)product[6] << 64 | product[5]) + (product[4] >> 63);
    r[0] = (uint64_t)quotient, r[1] = (uint64_t)(quotient >> 64);
}

/* a -= b c, modulo 2^192, for b and c of two words. */
CB_INLINE void subtract_product(uint64_t a[HALF_WORDS], const uint64_t *b, const uint64_t *c) {
    uint64_t product[HALF_WORDS] = {0};
    add_short_product(product, HALF_WORDS, b, 2, c, 2);
    words_sub(a, a, product, HALF_WORDS);
}

CB_OUT_OF_LINE void recode_half(signed_digit digits[TOP_DIGIT + 1],
                                const uint64_t half[HALF_WORDS]) {
    CB_REQUIRE(half[2] == 0 || half[2] == UINT64_MAX);
    uint64_t sign = half[2], size[SCALAR_WORDS] = {half[0] ^ sign, half[1] ^ sign};
    __asm__("" : "+r"(sign));
    words_sub(size, size, (const uint64_t[2]){sign, sign}, 2);
    recode(digits, size);
    for (int i = 0; i <= TOP_DIGIT; i++)
        digits[i].is_negative ^= (int)(sign & 1);
}

/* With quotients c and d, k0 = k - c u - d (u + v) and k1 = c v - d u. */
CB_INLINE void recode_halves(signed_digit digits[2][TOP_DIGIT + 1], const uint64_t *k) {
    static const uint64_t U[2] = {WORDS_OF_U}, V[2] = {WORDS_OF_V};
    uint64_t c[2], d[2], first[HALF_WORDS] = {k[0], k[1], k[2]}, second[HALF_WORDS] = {0};
    nearest_quotient(c, k, (const uint64_t[3]){WORDS_OF_U_OVER_ORDER});
    nearest_quotient(d, k, (const uint64_t[3]){WORDS_OF_V_OVER_ORDER});
    subtract_product(first, c, U);
    subtract_product(first, d, U);
    subtract_product(first, d, V);
    add_short_product(second, HALF_WORDS, c, 2, V, 2);
    subtract_product(second, d, U);
    recode_half(digits[0], first);
    recode_half(digits[1], second);
}

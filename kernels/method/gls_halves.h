/* The two halves of a GLS scalar, each as digits beside the table that they index. */
#pragma once

#include "method/wnaf_recode.h"

CB_NEEDS(BASIS_U, "a GLS curve");
CB_NEEDS(cached, "the curve's formulas");

/* The narrowest window that has every digit of the table. */
enum { WINDOW = ODD_MULTIPLES > 8 ? 6 : ODD_MULTIPLES > 4 ? 5 : 4, HALF_WORDS = 2 };
_Static_assert(ODD_MULTIPLES > 2 && ODD_MULTIPLES <= 16, "the largest digit is from 5 to 31");

typedef struct {
    wnaf_digit digits[64 * HALF_WORDS / (WINDOW - 1) + 1];
    size_t count;
    int sign;
    cached table[2 * ODD_MULTIPLES]; /* from the most negative multiple up */
} half_scalar;

/* k g / 2^256, rounded. It is below 2^128. */
CB_INLINE uint128 rounded_quotient(const uint64_t k[SCALAR_WORDS], const uint64_t g[3]) {
    uint64_t sum[SCALAR_WORDS + 3] = {[3] = (uint64_t)1 << 63};
    for (int j = 0; j < 3; j++) {
        uint128 carry = 0;
        for (int i = 0; i < SCALAR_WORDS; i++) {
            carry += (uint128)k[i] * g[j] + sum[i + j];
            sum[i + j] = (uint64_t)carry;
            carry >>= 64;
        }
        sum[j + SCALAR_WORDS] = (uint64_t)carry;
    }
    return (uint128)sum[5] << 64 | sum[4];
}

CB_INLINE void half_recode_var(half_scalar *half, int128 value) {
    half->sign = value < 0 ? -1 : 1;
    const uint128 size = (uint128)(value * half->sign);
    const uint64_t words[HALF_WORDS] = {(uint64_t)size, (uint64_t)(size >> 64)};
    half->count =
        fractional_recode_var(half->digits, words, HALF_WORDS, WINDOW, 2 * ODD_MULTIPLES - 1);
}

/* Subtracts the nearest point of the lattice of (u, v) and (-v, u). The quotients are off by at
 * most 5/8, so both halves are below 2^127 in size, and arithmetic modulo 2^128 finds them. */
CB_INLINE void decompose_var(half_scalar halves[2], const uint64_t k[SCALAR_WORDS]) {
    const uint128 along_u = rounded_quotient(k, BASIS_U_OVER_ORDER);
    const uint128 along_v = rounded_quotient(k, BASIS_V_OVER_ORDER);
    const uint128 low = (uint128)k[1] << 64 | k[0];
    half_recode_var(&halves[0], (int128)(low - along_u * BASIS_U - along_v * BASIS_V));
    half_recode_var(&halves[1], (int128)(along_v * BASIS_U - along_u * BASIS_V) * BASIS_V_SIGN);
}

/* -1 once no digit is left. */
CB_INLINE int top_position_var(const half_scalar *half) {
    return half->count ? half->digits[half->count - 1].position : -1;
}

CB_INLINE const cached *take_top_var(half_scalar *half) {
    return &half->table[ODD_MULTIPLES + (half->digits[--half->count].value * half->sign >> 1)];
}

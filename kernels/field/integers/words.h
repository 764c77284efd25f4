/* Unsigned integers as little-endian arrays of 64-bit words. */
#pragma once

#include "field/common.h"

typedef unsigned __int128 uint128;
typedef __int128 int128;

static inline void words_from_bytes(uint64_t *r, const uint8_t *big_endian, size_t bytes) {
    for (size_t i = 0; i < (bytes + 7) / 8; i++)
        r[i] = 0;
    for (size_t i = 0; i < bytes; i++)
        r[i / 8] |= (uint64_t)big_endian[bytes - 1 - i] << 8 * (i % 8);
}

static inline void words_to_bytes(uint8_t *big_endian, const uint64_t *a, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        big_endian[bytes - 1 - i] = (uint8_t)(a[i / 8] >> 8 * (i % 8));
}

static inline bool words_are_zero(const uint64_t *a, size_t count) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= a[i];
    return bits == 0;
}

static inline bool words_less_var(const uint64_t *a, const uint64_t *b, size_t count) {
    while (count--)
        if (a[count] != b[count])
            return a[count] < b[count];
    return false;
}

/* r = a - b, wrapping. r may alias a or b. */
static inline void words_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t count) {
    uint64_t borrow = 0;
    for (size_t i = 0; i < count; i++) {
        const uint128 difference = (uint128)a[i] - b[i] - borrow;
        r[i] = (uint64_t)difference;
        borrow = (uint64_t)(difference >> 127);
    }
}

/* By repeated subtraction: for a modulus within a few bits of the words' size. */
static inline void words_reduce_var(uint64_t *a, const uint64_t *modulus, size_t count) {
    while (!words_less_var(a, modulus, count))
        words_sub(a, a, modulus, count);
}

/* 1/a mod 2^64, for odd a. It is its own inverse modulo 8, and each step doubles the right bits. */
CB_INLINE uint64_t word_inverse(uint64_t a) {
    uint64_t inverse = a;
#pragma GCC unroll 5
    for (int i = 0; i < 5; i++)
        inverse *= 2 - a * inverse;
    return inverse;
}

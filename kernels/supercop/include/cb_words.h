/* Constant-time steps on 64-bit words, which the compiler cannot turn into branches. */
#pragma once

#include <inttypes.h>

/* Hides what is known of a value, such as that it is 0 or 1. */
static __inline__ uint64_t cb_word_opaque(uint64_t x) {
    __asm__("" : "+r"(x));
    return x;
}

/* 1 if x < y, both unsigned, and else 0. */
static __inline__ uint64_t cb_word_below(uint64_t x, uint64_t y) {
    __asm__("cmp %1, %0; sbb %0, %0; neg %0" : "+r"(x) : "r"(y) : "cc");
    return x;
}

static __inline__ int cb_word_ones(uint64_t x) {
    x -= x >> 1 & 0x5555555555555555;
    x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
    x = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return (int)(x * 0x0101010101010101 >> 56);
}

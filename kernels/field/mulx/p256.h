/* The field of P-256, p = 2^256 - 2^224 + 2^192 + 2^96 - 1. An element is 2^256 times its value,
 * fully reduced. */
#pragma once

#include "field/mulx/four_word_field.h"

CB_INLINE bool is_element_var(const fe *a) {
    return words_less_var(a->word, FE_MODULUS, FE_WORDS);
}

CB_INLINE quad masked_prime(uint64_t mask) {
    return (quad){mask, mask >> 32, 0, mask & FE_MODULUS[3]};
}

CB_INLINE quad after_carry(quad w, uint64_t carry) {
    return quad_reduce_once(w, carry);
}

// clang-format off
CB_INLINE quad after_borrow(quad w, uint64_t borrow) {
    const quad p = masked_prime(borrow);
    __asm__(CHAIN(add, adc, p, w) : QUAD_AS("+&r", w, w) : QUAD_AS("re", p, p) : "cc");
    return w;
}

/* (w + m p) / 2^64 with m = w0, since p = -1 modulo 2^64. The low three words of p + 1 are 2^96. */
CB_INLINE quad montgomery_step(quad w) {
    uint64_t m = w.w0, lo, top;
    __asm__("mulx %[p3], %[lo], %[top]; shl $32, %[w0]; shr $32, %[m];"
            "add %[w0], %[w1]; adc %[m], %[w2]; adc %[lo], %[w3]; adc $0, %[top]"
            : QUAD_AS("+&r", w, w), [m] "+&d"(m), [lo] "=&r"(lo), [top] "=&r"(top)
            : [p3] "m"(FE_MODULUS[3]) : "cc");
    return (quad){w.w1, w.w2, w.w3, top};
}

/* Four steps leave at most p of the low half, so the sum is below 2 p. */
CB_INLINE quad reduce(wide a) {
    const quad low = montgomery_step(montgomery_step(montgomery_step(montgomery_step(a.low))));
    uint64_t carry = 0;
    __asm__(CHAIN(add, adc, low, w) "adc $0, %[carry]"
            : QUAD_AS("+&r", w, a.high), [carry] "+&r"(carry) : QUAD_AS("r", low, low) : "cc");
    return quad_reduce_once(a.high, carry);
}
// clang-format on

CB_INLINE void fe_sub_both(fe *r, const fe *a, const fe *b, const fe *c) {
    fe sum;
    fe_add(&sum, b, c);
    fe_sub(r, a, &sum);
}

CB_INLINE void fe_times3(fe *r, const fe *a) {
    fe twice;
    fe_add(&twice, a, a);
    fe_add(r, &twice, a);
}

static inline void fe_from_words(fe *r, const uint64_t *a) {
    static const fe RADIX_SQUARED = {{0x3, 0xfffffffbffffffff, 0xfffffffffffffffe, 0x4fffffffd}};
    fe_mul(r, &(fe){{a[0], a[1], a[2], a[3]}}, &RADIX_SQUARED);
}

static inline void fe_to_words(uint64_t *r, const fe *a) {
    const quad w = reduce((wide){.low = quad_load(a)});
    r[0] = w.w0, r[1] = w.w1, r[2] = w.w2, r[3] = w.w3;
}

CB_INLINE fe_mask fe_zero_mask(const fe *a) {
    CB_REQUIRE(is_element_var(a));
    return quad_zero_mask(quad_load(a));
}

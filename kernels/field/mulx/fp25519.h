/* The field of p = 2^255 - 19. An element is any four words, so 2^256 counts as 38. */
#pragma once

#include "field/mulx/four_word_folded.h"

CB_INLINE quad masked_prime(uint64_t mask) {
    return (quad){mask & FE_MODULUS[0], mask, mask, mask >> 1};
}

// clang-format off
/* w + 2^256 top, folded at bit 255 so that nothing is carried out. */
CB_INLINE quad after_carry(quad w, uint64_t top) {
    CB_REQUIRE(top < (uint64_t)1 << 58);
    __asm__("btr $63, %[w3]; adc %[top], %[top]; imul $19, %[top], %[top];"
            CHAIN_WORD(add, adc, top)
            : QUAD_AS("+&r", w, w), [top] "+&r"(top) : : "cc");
    return w;
}

/* w + 2^256 top, for top in [-2, 0]. With bit 255 set, nothing is borrowed. */
CB_INLINE quad after_borrow(quad w, uint64_t top) {
    CB_REQUIRE(-top <= 2);
    __asm__("bts $63, %[w3]; lea -1(%[top], %[top]), %[top]; adc $0, %[top];"
            "imul $-19, %[top], %[top];" CHAIN_WORD(sub, sbb, top)
            : QUAD_AS("+&r", w, w), [top] "+&r"(top) : : "cc");
    return w;
}

/* The top word is folded first, at bit 255. The rest adds less than 2^198 and cannot overflow. */
CB_INLINE quad reduce(wide a) {
    uint64_t lo, hi;
    __asm__("mulx %[h3], %[lo], %[h3]; add %[lo], %[w3]; adc $0, %[h3];"
            "btr $63, %[w3]; adc %[h3], %[h3]; imul $19, %[h3], %[h3];"
            "xor %k[lo], %k[lo]; adox %[h3], %[w0];"
            ADD_PRODUCT(h0, w0, w1) ADD_PRODUCT(h1, w1, w2) ADD_PRODUCT(h2, w2, w3) "adc $0, %[w3]"
            : QUAD_AS("+&r", w, a.low), QUAD_AS("+&r", h, a.high), [lo] "=&r"(lo), [hi] "=&r"(hi)
            : "d"((uint64_t)38) : "cc");
    return a.low;
}
// clang-format on

CB_INLINE void fe_mul_small(fe *r, const fe *a, uint32_t factor) {
    uint64_t top;
    const quad w = quad_times_word(&top, factor, a);
    quad_store(r, after_carry(w, top));
}

CB_INLINE void fe_times3(fe *r, const fe *a) {
    fe_mul_small(r, a, 3);
}

/* The fold leaves less than 2^255 + 19. */
CB_INLINE quad fully_reduced(const fe *a) {
    return quad_reduce_once(after_carry(quad_load(a), 0), 0);
}

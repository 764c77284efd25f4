/* The field of secp256k1, p = 2^256 - c with c = 2^32 + 977. An element is any four words, so 2^256
 * counts as c. */
#pragma once

#include "field/mulx/four_word_folded.h"

static const uint64_t FE_FOLD = ((uint64_t)1 << 32) + 977;

CB_INLINE quad masked_prime(uint64_t mask) {
    return (quad){mask & FE_MODULUS[0], mask, mask, mask};
}

// clang-format off
/* c if the carry flag is set, and else 0. */
#define FOLD_OF_FLAG(word) "mov $0, %k[" #word "]; cmovc %[c], %[" #word "];"

/* w + 2^256 top. A second carry leaves less than top c, so its fold stays in the lowest word. */
CB_INLINE quad after_carry(quad w, uint64_t top) {
    CB_REQUIRE(top <= 2);
    __asm__("imul %[c], %[top];" CHAIN_WORD(add, adc, top) FOLD_OF_FLAG(top) "add %[top], %[w0]"
            : QUAD_AS("+&r", w, w), [top] "+&r"(top) : [c] "m"(FE_FOLD) : "cc");
    return w;
}

/* The same for top in [-2, 0]. The lowest word of p is -c. */
CB_INLINE quad after_borrow(quad w, uint64_t top) {
    CB_REQUIRE(-top <= 2);
    __asm__("imul %[minus_c], %[top];" CHAIN_WORD(sub, sbb, top)
            FOLD_OF_FLAG(top) "sub %[top], %[w0]"
            : QUAD_AS("+&r", w, w), [top] "+&r"(top)
            : [c] "m"(FE_FOLD), [minus_c] "m"(FE_MODULUS[0]) : "cc");
    return w;
}

/* The first fold leaves a top word of at most c. If the second carries, it leaves less than 2^65,
 * so the third stays in two words. */
CB_INLINE quad reduce(wide a) {
    uint64_t lo, hi;
    __asm__("xor %k[lo], %k[lo];"
            ADD_PRODUCT(h0, w0, w1) ADD_PRODUCT(h1, w1, w2) ADD_PRODUCT(h2, w2, w3)
            "mulx %[h3], %[lo], %[h3]; adcx %[lo], %[w3];"
            "mov $0, %k[h0]; adox %[h0], %[h3]; adc $0, %[h3];"
            "mulx %[h3], %[lo], %[hi]; add %[lo], %[w0]; adc %[hi], %[w1]; adc $0, %[w2];"
            "adc $0, %[w3]; cmovc %%rdx, %[h0]; add %[h0], %[w0]; adc $0, %[w1]"
            : QUAD_AS("+&r", w, a.low), QUAD_AS("+&r", h, a.high), [lo] "=&r"(lo), [hi] "=&r"(hi)
            : "d"(FE_FOLD) : "cc");
    return a.low;
}
// clang-format on

CB_INLINE void fe_times3(fe *r, const fe *a) {
    uint64_t top;
    const quad w = quad_times_word(&top, 3, a);
    quad_store(r, after_carry(w, top));
}

CB_INLINE quad fully_reduced(const fe *a) {
    return quad_reduce_once(quad_load(a), 0);
}

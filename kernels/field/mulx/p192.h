/* Arithmetic modulo p = 2^192 - c, with c = 2^64 + 1. A product folds its high half by c, so
 * elements are plain residues. */
#pragma once

#define ROW_WORDS 3
#define FE_LINEAR CB_INLINE
#define FE_PRODUCT CB_INLINE
#include "field/mulx/plain.h"

// clang-format off
CB_INLINE uint64_t add_modulus_if(uint64_t *w, uint64_t mask) {
    bool carry;
    __asm__("add %[mask], %[w0]; adc %[p1], %[w1]; adc %[mask], %[w2]"
            : ROW_STEPS(WORD_UPDATED) "=@ccc"(carry) : [mask] "r"(mask), [p1] "r"(mask << 1));
    return carry;
}

/* In words, low + (h0, h0, 0) + (0, h1, h1) + (h2, h2, h2) is w + 2^192 x, with x <= 3. Adding
 * c (x + 1) takes one more p away if it carries; if not, that was one p too many. */
CB_INLINE void reduce_product(fe *r, const fe_product *t) {
    uint64_t w[ROW_WORDS] = {t->word[0], t->word[1], t->word[2]}, x = 1, mask = UINT64_MAX;
    __asm__("add %[h0], %[w0]; adc %[h0], %[w1]; adc $0, %[w2]; adc $0, %[x];"
            "add %[h1], %[w1]; adc %[h1], %[w2]; adc $0, %[x];"
            "add %[h2], %[w0]; adc %[h2], %[w1]; adc %[h2], %[w2]; adc $0, %[x];"
            "add %[x], %[w0]; adc %[x], %[w1]; adc $0, %[w2]; adc $0, %[mask]"
            : ROW_STEPS(WORD_UPDATED) [x] "+&r"(x), [mask] "+&r"(mask)
            : [h0] "r"(t->word[3]), [h1] "r"(t->word[4]), [h2] "r"(t->word[5]) : "cc");
    add_modulus_if(w, mask);
    row_store(r->word, w);
    FE_REQUIRE_REDUCED(r);
}
// clang-format on

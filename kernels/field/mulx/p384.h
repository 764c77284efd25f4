/* Arithmetic modulo p = 2^384 - c, with c = 2^128 + 2^96 - 2^32 + 1. A product folds its high half
 * by c, so elements are plain residues. */
#pragma once

#define ROW_WORDS 6
#define FE_LINEAR CB_INLINE
#define FE_PRODUCT CB_INLINE
#include "field/mulx/plain.h"

// clang-format off
CB_INLINE uint64_t add_modulus_if(uint64_t *w, uint64_t mask) {
    uint64_t p0, p1, p2;
    bool carry;
    __asm__("mov %k[mask], %k[p0]; mov %[mask], %[p1]; shl $32, %[p1];"
            "lea (%[mask], %[mask]), %[p2];"
            "add %[p0], %[w0]; adc %[p1], %[w1]; adc %[p2], %[w2];"
            "adc %[mask], %[w3]; adc %[mask], %[w4]; adc %[mask], %[w5]"
            : ROW_STEPS(WORD_UPDATED) [p0] "=&r"(p0), [p1] "=&r"(p1), [p2] "=&r"(p2),
              "=@ccc"(carry)
            : [mask] "r"(mask));
    return carry;
}

/* w += x c, for x < 2^129. Returns all ones unless that carries, which it can do once at most.
 * With g = 2^32 x, in words, x c = (x0, x1, x0, x1, x2) + (0, g0, g1, g2) - (g0, g1, g2 - x2). */
CB_INLINE uint64_t add_multiple_of_c(uint64_t *w, uint64_t x0, uint64_t x1, uint64_t x2) {
    CB_REQUIRE(x2 <= 1);
    const uint64_t g0 = x0 << 32, g1 = x1 << 32 | x0 >> 32, g2 = x2 << 32 | x1 >> 32;
    uint64_t y2 = x0, y3 = x1;
    __asm__("sub %[g0], %[y0]; sbb %[g1], %[y1]; sbb %[rest], %[y2]; sbb $0, %[y3]; sbb $0, %[y4];"
            "add %[g0], %[y1]; adc %[g1], %[y2]; adc %[g2], %[y3]; adc $0, %[y4]"
            : [y0] "+&r"(x0), [y1] "+&r"(x1), [y2] "+&r"(y2), [y3] "+&r"(y3), [y4] "+&r"(x2)
            : [g0] "r"(g0), [g1] "r"(g1), [g2] "r"(g2), [rest] "r"(g2 - x2) : "cc");
    uint64_t mask = UINT64_MAX;
    __asm__("add %[y0], %[w0]; adc %[y1], %[w1]; adc %[y2], %[w2]; adc %[y3], %[w3];"
            "adc %[y4], %[w4]; adc $0, %[w5]; adc $0, %[mask]"
            : ROW_STEPS(WORD_UPDATED) [mask] "+&r"(mask)
            : [y0] "r"(x0), [y1] "r"(x1), [y2] "r"(y2), [y3] "r"(y3), [y4] "r"(x2) : "cc");
    return mask;
}

#define STEP_ADD_HIGH(i, next) "adc 48+" WORD_OF_B(i) ", %[w" #i "];"
#define STEP_SUB_G(i, next) "sbb 8*" #i "(%[g]), %[w" #i "];"

/* With g = 2^32 high, low + c high = low + 2^64 g + high - g + 2^128 high, and only the last term
 * can carry out of eight words. That sum is w + 2^384 x, with x < 2^128 + 2^97, and w + c x < 2 p.
 * Adding c (x + 1) takes one more p away if it carries; if not, that was one p too many. */
CB_INLINE void reduce_product(fe *r, const fe_product *t) {
    uint64_t w[ROW_WORDS + 2], g[ROW_WORDS + 1], x2;
    row_product(w + 1, (uint64_t)1 << 32, t->word + ROW_WORDS, ROW_WORDS);
    row_store(g, w + 1);
    g[ROW_WORDS] = w[7];
    __asm__("mov (%[b]), %[w0]; xor %k[x2], %k[x2];"
            AFTER_FIRST(6, STEP_ADD) "adc $1, %[w6]; adc $0, %[w7];"
            "add 48(%[b]), %[w0];" AFTER_FIRST(6, STEP_ADD_HIGH) "adc $0, %[w6]; adc $0, %[w7];"
            "sub (%[g]), %[w0];" AFTER_FIRST(7, STEP_SUB_G) "sbb $0, %[w7];"
            "add 48(%[b]), %[w2]; adc 56(%[b]), %[w3]; adc 64(%[b]), %[w4]; adc 72(%[b]), %[w5];"
            "adc 80(%[b]), %[w6]; adc 88(%[b]), %[w7]; adc $0, %k[x2]"
            : [w0] "=&r"(w[0]), AFTER_FIRST(8, WORD_UPDATED) [x2] "=&r"(x2)
            : [b] "r"(t->word), [g] "r"(g) : "cc", "memory");
    add_modulus_if(w, add_multiple_of_c(w, w[6], w[7], x2));
    row_store(r->word, w);
    FE_REQUIRE_REDUCED(r);
}
// clang-format on

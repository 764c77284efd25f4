/* Arithmetic modulo p = 2^384 - c, with c = 2^128 + 2^96 - 2^32 + 1. A product folds its high half
 * by c, so elements are plain residues. */
#pragma once

#define ROW_WORDS 6
#ifndef FE_LINEAR
#define FE_LINEAR CB_INLINE
#endif
#include "field/mulx_reduced.h"

// clang-format off
CB_INLINE uint64_t add_modulus_if(uint64_t *w, uint64_t mask) {
    uint64_t p0, p1, p2;
    __asm__("mov %k[mask], %k[p0]; mov %[mask], %[p1]; shl $32, %[p1];"
            "lea (%[mask], %[mask]), %[p2];"
            "add %[p0], %[w0]; adc %[p1], %[w1]; adc %[p2], %[w2];"
            "adc %[mask], %[w3]; adc %[mask], %[w4]; adc %[mask], %[w5]; sbb %[mask], %[mask]"
            : ROW_STEPS(WORD_UPDATED) [mask] "+&r"(mask), [p0] "=&r"(p0), [p1] "=&r"(p1),
              [p2] "=&r"(p2)
            : : "cc");
    return mask;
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
// clang-format on

/* low + c high = w + 2^384 x, with x < 2^128 + 2^96, and w + c x < 2 p. Adding c (x + 1) takes one
 * more p away if it carries; if not, that was one p too many. */
CB_INLINE void reduce_product(fe *r, const uint64_t *low, const uint64_t *high) {
    uint64_t w[ROW_WORDS + 2], stored[ROW_WORDS];
    row_store(stored, high);
    row_load(w, low);
    /* The row's top word is at most its multiplier, which leaves room for the 1. */
    w[6] = row_add_product(w, 0xffffffff00000001, stored, ROW_WORDS) + 1;
    w[7] = row_add_product(w + 1, 0xffffffff, stored, ROW_WORDS);
    const uint64_t x2 = -row_add(w + 2, stored);
    add_modulus_if(w, add_multiple_of_c(w, w[6], w[7], x2));
    row_store(r->word, w);
    FE_REQUIRE_REDUCED(r);
}

CB_INLINE void fe_from_words(fe *r, const uint64_t *a) {
    EACH_WORD r->word[i] = a[i];
}

CB_INLINE void fe_to_words(uint64_t *r, const fe *a) {
    EACH_WORD r[i] = a->word[i];
}

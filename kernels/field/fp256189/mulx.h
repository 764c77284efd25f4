/* Multiplication modulo 2^256 - 189 by rows, with mulx and the two carry chains of ADX.
 * In: loose. Out: reduced. */
#pragma once

#include "field/fp256189/field.h"

// clang-format off
#define MULX_OUTPUTS [w0] "=&r"(w0), [w1] "=&r"(w1), [w2] "=&r"(w2), [w3] "=&r"(w3),               \
                     [w4] "=&r"(w4), [w5] "=&r"(w5), [w6] "=&r"(w6), [t] "=&r"(t),                 \
                     [lo] "=&r"(lo), [hi] "=&r"(hi)

/* (low, high) += rdx * source, the low word on the carry flag and the high word on overflow. */
#define MULX_ADD(source, low, high)                                                                \
    "mulx " source ", %[lo], %[hi]; adcx %[lo], %[" #low "]; adox %[hi], %[" #high "];"

/* (r0, .., r3, top) = (r0, .., r3) + a[offset / 8] * b. */
#define MULX_ROW(offset, r0, r1, r2, r3, top)                                                      \
    "mov " #offset "(%[a]), %%rdx; xor %k[" #top "], %k[" #top "];"                                \
    MULX_ADD("(%[b])", r0, r1) MULX_ADD("8(%[b])", r1, r2) MULX_ADD("16(%[b])", r2, r3)            \
    MULX_ADD("24(%[b])", r3, top) "adc $0, %[" #top "];"

/* Reduces (w0, .., w6, t): the low half plus 189 times the high half is w + 2^256 t with
 * t < 190. Adding 189 (t + 1) subtracts (t + 1) p if it carries; if not, that was one p too many. */
#define MULX_REDUCE                                                                                \
    "mov $189, %%edx; xor %k[lo], %k[lo];"                                                         \
    MULX_ADD("%[w4]", w0, w1) MULX_ADD("%[w5]", w1, w2) MULX_ADD("%[w6]", w2, w3)                  \
    "mulx %[t], %[lo], %[t]; adcx %[lo], %[w3];"                                                   \
    "mov $0, %k[hi]; adox %[hi], %[t]; adc $1, %[t];"                                              \
    "imul $189, %[t], %[t];" FE_ADD_WORD("%[t]") "cmovc %[hi], %%rdx;" FE_SUB_WORD("%%rdx")

FE_OPERATION void fe_mul(fe *r, const fe *a, const fe *b) {
    uint64_t w0, w1, w2, w3, w4, w5, w6, t, lo, hi;
    __asm__("mov (%[a]), %%rdx;"
            "mulx (%[b]), %[w0], %[w1];"
            "mulx 8(%[b]), %[lo], %[w2]; add %[lo], %[w1];"
            "mulx 16(%[b]), %[lo], %[w3]; adc %[lo], %[w2];"
            "mulx 24(%[b]), %[lo], %[w4]; adc %[lo], %[w3]; adc $0, %[w4];"
            MULX_ROW(8, w1, w2, w3, w4, w5)
            MULX_ROW(16, w2, w3, w4, w5, w6)
            MULX_ROW(24, w3, w4, w5, w6, t)
            MULX_REDUCE
            : MULX_OUTPUTS : [a] "r"(a), [b] "r"(b) : "rdx", "cc", "memory");
    fe_set(r, w0, w1, w2, w3, false);
}

/* (low, high) = 2 (low, high) + a[offset / 8]^2, continuing both carry chains. */
#define MULX_DIAGONAL(offset, low, high)                                                           \
    "mov " #offset "(%[a]), %%rdx; mulx %%rdx, %[lo], %[hi];"                                      \
    "adcx %[" #low "], %[" #low "]; adox %[lo], %[" #low "];"                                      \
    "adcx %[" #high "], %[" #high "]; adox %[hi], %[" #high "];"

FE_OPERATION void fe_sqr(fe *r, const fe *a) {
    uint64_t w0, w1, w2, w3, w4, w5, w6, t, lo, hi;
    __asm__(/* The six products off the diagonal, in w1..w6. */
            "mov (%[a]), %%rdx;"
            "mulx 8(%[a]), %[w1], %[w2];"
            "mulx 16(%[a]), %[lo], %[w3]; add %[lo], %[w2];"
            "mulx 24(%[a]), %[lo], %[w4]; adc %[lo], %[w3];"
            "mov 24(%[a]), %%rdx;"
            "mulx 8(%[a]), %[lo], %[w5]; adc %[lo], %[w4];"
            "mulx 16(%[a]), %[lo], %[w6]; adc %[lo], %[w5]; adc $0, %[w6];"
            "mov 8(%[a]), %%rdx;"
            "mulx 16(%[a]), %[lo], %[hi]; add %[lo], %[w3]; adc %[hi], %[w4];"
            "adc $0, %[w5]; adc $0, %[w6];"
            /* Twice those, plus the squares. */
            "mov (%[a]), %%rdx; xor %k[t], %k[t]; mulx %%rdx, %[w0], %[hi];"
            "adcx %[w1], %[w1]; adox %[hi], %[w1];"
            MULX_DIAGONAL(8, w2, w3) MULX_DIAGONAL(16, w4, w5) MULX_DIAGONAL(24, w6, t)
            MULX_REDUCE
            : MULX_OUTPUTS : [a] "r"(a) : "rdx", "cc", "memory");
    fe_set(r, w0, w1, w2, w3, false);
}
// clang-format on

/* Multiplication modulo 2^256 - 189 by columns (Comba) with plain `mul`, as in Longa and Gebotys,
 * section 6.1. Runs on any x86-64. In: loose. Out: reduced. */
#pragma once

#include "field/fp256189/field.h"

// clang-format off
#define COMBA_OUTPUTS [w0] "=&r"(w0), [w1] "=&r"(w1), [w2] "=&r"(w2), [w3] "=&r"(w3),              \
                      [w4] "=&r"(w4), [w5] "=&r"(w5), [w6] "=&r"(w6), [t] "=&r"(t)

#define COMBA_MUL(i, j) "mov 8*" #i "(%[a]), %%rax; mulq 8*" #j "(%[b]);"
#define COMBA_SET(low, high) "mov %%rax, %[" #low "]; mov %%rdx, %[" #high "];"
#define COMBA_ADD2(low, high) "add %%rax, %[" #low "]; adc %%rdx, %[" #high "];"
#define COMBA_ADD3(low, high, top) COMBA_ADD2(low, high) "adc $0, %[" #top "];"
#define COMBA_CLEAR(word) "xor %k[" #word "], %k[" #word "];"
#define COMBA_TERM(i, j, low, high, top) COMBA_MUL(i, j) COMBA_ADD3(low, high, top)

/* low += 189 * source, and source takes the high word, which is at most 189. */
#define COMBA_FOLD(source, low)                                                                    \
    "mov $189, %%eax; mul %[" #source "]; add %%rax, %[" #low "]; adc $0, %%rdx;"                  \
    "mov %%rdx, %[" #source "];"
/* That leaves w + 2^256 t with t < 190. Adding 189 (t + 1) subtracts (t + 1) p if it carries;
 * if not, that was one p too many. */
#define COMBA_REDUCE                                                                               \
    COMBA_FOLD(w4, w0) COMBA_FOLD(w5, w1) COMBA_FOLD(w6, w2) COMBA_FOLD(t, w3)                     \
    "add %[w4], %[w1]; adc %[w5], %[w2]; adc %[w6], %[w3]; adc $1, %[t];"                          \
    "imul $189, %[t], %[t]; mov $189, %%eax; xor %%edx, %%edx;"                                    \
    FE_ADD_WORD("%[t]") "cmovc %%edx, %%eax;" FE_SUB_WORD("%%rax")

FE_OPERATION void fe_mul(fe *r, const fe *a, const fe *b) {
    uint64_t w0, w1, w2, w3, w4, w5, w6, t;
    __asm__(COMBA_MUL(0, 0) COMBA_SET(w0, w1)
            COMBA_CLEAR(w2) COMBA_CLEAR(w3)
            COMBA_MUL(0, 1) COMBA_ADD2(w1, w2) COMBA_TERM(1, 0, w1, w2, w3)
            COMBA_CLEAR(w4)
            COMBA_TERM(0, 2, w2, w3, w4) COMBA_TERM(1, 1, w2, w3, w4) COMBA_TERM(2, 0, w2, w3, w4)
            COMBA_CLEAR(w5)
            COMBA_TERM(0, 3, w3, w4, w5) COMBA_TERM(1, 2, w3, w4, w5) COMBA_TERM(2, 1, w3, w4, w5)
            COMBA_TERM(3, 0, w3, w4, w5)
            COMBA_CLEAR(w6)
            COMBA_TERM(1, 3, w4, w5, w6) COMBA_TERM(2, 2, w4, w5, w6) COMBA_TERM(3, 1, w4, w5, w6)
            COMBA_CLEAR(t)
            COMBA_TERM(2, 3, w5, w6, t) COMBA_TERM(3, 2, w5, w6, t)
            COMBA_MUL(3, 3) COMBA_ADD2(w6, t)
            COMBA_REDUCE
            : COMBA_OUTPUTS : [a] "r"(a), [b] "r"(b) : "rax", "rdx", "cc", "memory");
    fe_set(r, w0, w1, w2, w3, false);
}

/* (low, high) += a[i]^2 + carry, and the carry out waits in `carry` since `mul` sets the flags. */
#define COMBA_DIAGONAL(i, low, high)                                                               \
    COMBA_MUL(i, i) "neg %[carry]; adc %%rax, %[" #low "]; adc %%rdx, %[" #high "];"

FE_OPERATION void fe_sqr(fe *r, const fe *a) {
    uint64_t w0, w1, w2, w3, w4, w5, w6, t, carry;
    __asm__(/* The columns of the six products off the diagonal, in w1..w6. */
            COMBA_MUL(0, 1) COMBA_SET(w1, w2)
            COMBA_CLEAR(w3) COMBA_MUL(0, 2) COMBA_ADD2(w2, w3)
            COMBA_CLEAR(w4) COMBA_CLEAR(w5)
            COMBA_MUL(0, 3) COMBA_ADD2(w3, w4) COMBA_TERM(1, 2, w3, w4, w5)
            COMBA_CLEAR(w6) COMBA_TERM(1, 3, w4, w5, w6)
            COMBA_MUL(2, 3) COMBA_ADD2(w5, w6)
            /* Twice those, plus the squares. */
            COMBA_CLEAR(t)
            "add %[w1], %[w1]; adc %[w2], %[w2]; adc %[w3], %[w3]; adc %[w4], %[w4];"
            "adc %[w5], %[w5]; adc %[w6], %[w6]; adc $0, %[t];"
            COMBA_MUL(0, 0) "mov %%rax, %[w0]; add %%rdx, %[w1]; sbb %[carry], %[carry];"
            COMBA_DIAGONAL(1, w2, w3) "sbb %[carry], %[carry];"
            COMBA_DIAGONAL(2, w4, w5) "sbb %[carry], %[carry];"
            COMBA_DIAGONAL(3, w6, t)
            COMBA_REDUCE
            : COMBA_OUTPUTS, [carry] "=&r"(carry) : [a] "r"(a), [b] "r"(a)
            : "rax", "rdx", "cc", "memory");
    fe_set(r, w0, w1, w2, w3, false);
}
// clang-format on

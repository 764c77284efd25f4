/* The field of p = 2^127 - 1 in two words, by value. An element is at most p, which also stands for
 * zero. Since 2^127 = 1, a reduction moves bit 127 to the bottom.
 * WITH_MULX multiplies with mulx, and otherwise plain `mul` is used. */
#pragma once

#include "field/integers/divsteps_var.h"

typedef struct {
    uint64_t low, high;
} fp;

typedef struct {
    uint64_t w0, w1, w2, w3;
} fp_product;

static const uint64_t FP_MODULUS[4] = {UINT64_MAX, INT64_MAX};

// clang-format off
#define FP_WORDS(a) [low] "+&r"((a).low), [high] "+&r"((a).high)
#define FP_OPERAND(b) [b0] "rm"((b).low), [b1] "rm"((b).high)
#define FP_PRODUCT(t) [w0] "+&r"((t).w0), [w1] "+&r"((t).w1), [w2] "+&r"((t).w2), [w3] "+&r"((t).w3)

/* Not reduced: at most 2 p. */
CB_INLINE fp fp_sum(fp a, fp b) {
    CB_REQUIRE(a.high <= INT64_MAX && b.high <= INT64_MAX);
    __asm__("add %[b0], %[low]; adc %[b1], %[high]" : FP_WORDS(a) : FP_OPERAND(b) : "cc");
    return a;
}

CB_INLINE fp fp_add(fp a, fp b) {
    a = fp_sum(a, b);
    __asm__("btr $63, %[high]; adc $0, %[low]; adc $0, %[high]" : FP_WORDS(a) : : "cc");
    return a;
}

/* A negative difference has bit 127 set. Clearing it and subtracting 1 adds p. */
CB_INLINE fp fp_sub(fp a, fp b) {
    CB_REQUIRE(a.high <= INT64_MAX && b.high <= INT64_MAX);
    __asm__("sub %[b0], %[low]; sbb %[b1], %[high];"
            "btr $63, %[high]; sbb $0, %[low]; sbb $0, %[high]"
            : FP_WORDS(a) : FP_OPERAND(b) : "cc");
    return a;
}

/* For any two-word operands. */
CB_INLINE fp_product fp_multiply(fp a, fp b) {
    fp_product t;
#ifdef WITH_MULX
    uint64_t u, v;
    __asm__("mulx %[b0], %[w0], %[w1]; mulx %[b1], %[u], %[w2];"
            "mov %[a1], %%rdx;"
            "mulx %[b1], %[v], %[w3]; add %[u], %[w1]; adc %[v], %[w2]; adc $0, %[w3];"
            "mulx %[b0], %[u], %%rdx; add %[u], %[w1]; adc %%rdx, %[w2]; adc $0, %[w3]"
            : [w0] "=&r"(t.w0), [w1] "=&r"(t.w1), [w2] "=&r"(t.w2), [w3] "=&r"(t.w3),
              [u] "=&r"(u), [v] "=&r"(v), "+&d"(a.low)
            : [a1] "rm"(a.high), FP_OPERAND(b) : "cc");
#else
    __asm__("mov %[a0], %%rax; mulq %[b0]; mov %%rax, %[w0]; mov %%rdx, %[w1];"
            "mov %[a1], %%rax; mulq %[b1]; mov %%rax, %[w2]; mov %%rdx, %[w3];"
            "mov %[a0], %%rax; mulq %[b1]; add %%rax, %[w1]; adc %%rdx, %[w2]; adc $0, %[w3];"
            "mov %[a1], %%rax; mulq %[b0]; add %%rax, %[w1]; adc %%rdx, %[w2]; adc $0, %[w3]"
            : [w0] "=&r"(t.w0), [w1] "=&r"(t.w1), [w2] "=&r"(t.w2), [w3] "=&r"(t.w3)
            : [a0] "rm"(a.low), [a1] "rm"(a.high), FP_OPERAND(b) : "rax", "rdx", "cc");
#endif
    return t;
}

/* Wraps, so the result may be read as signed. */
CB_INLINE fp_product fp_product_sub(fp_product t, fp_product u) {
    __asm__("sub %[u0], %[w0]; sbb %[u1], %[w1]; sbb %[u2], %[w2]; sbb %[u3], %[w3]"
            : FP_PRODUCT(t) : [u0] "rm"(u.w0), [u1] "rm"(u.w1), [u2] "rm"(u.w2), [u3] "rm"(u.w3)
            : "cc");
    return t;
}

/* Splits t at bit 127, and takes bit 254 into the carry flag. */
#define FP_SPLIT "btr $63, %[w1]; adc %[w2], %[w2]; adc %[w3], %[w3]; btr $63, %[w3];"
#define FP_FOLD "btr $63, %[w1]; adc $0, %[w0]; adc $0, %[w1]"

/* For 0 <= t <= 2 p^2. The three parts sum to 2 p + 1 only for t = 2^255 - 1. */
CB_INLINE fp fp_reduce(fp_product t) {
    CB_REQUIRE(t.w3 <= INT64_MAX);
    __asm__(FP_SPLIT "adc %[w2], %[w0]; adc %[w3], %[w1];" FP_FOLD : FP_PRODUCT(t) : : "cc");
    return (fp){t.w0, t.w1};
}

/* For |t| <= p^2. Bit 254 is then the sign, and counts as -1. */
CB_INLINE fp fp_reduce_signed(fp_product t) {
    __asm__(FP_SPLIT "sbb $0, %[w2]; sbb $0, %[w3]; add %[w2], %[w0]; adc %[w3], %[w1];" FP_FOLD
            : FP_PRODUCT(t) : : "cc");
    return (fp){t.w0, t.w1};
}
// clang-format on

CB_INLINE fp fp_negate(fp a) {
    return (fp){~a.low, a.high ^ INT64_MAX};
}

/* A rotation of the 127 bits. */
CB_INLINE fp fp_halve(fp a) {
    return (fp){a.low >> 1 | a.high << 63, a.high >> 1 | a.low << 63 >> 1};
}

/* One operand may be an unreduced sum. */
CB_INLINE fp fp_mul(fp a, fp b) {
    return fp_reduce(fp_multiply(a, b));
}

static inline fp fp_canonical_var(fp a) {
    return a.low == FP_MODULUS[0] && a.high == FP_MODULUS[1] ? (fp){0, 0} : a;
}

/* The inverse of 0 is 0. */
static inline fp fp_invert_var(fp a) {
    a = fp_canonical_var(a);
    uint64_t w[4] = {a.low, a.high};
    divsteps_invert_var(w, w, FP_MODULUS);
    return (fp){w[0], w[1]};
}

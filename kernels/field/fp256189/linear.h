/* Addition, subtraction and small multiples modulo 2^256 - 189.
 *
 * The defaults are the paper's techniques. For its ablations, FE_SELECT chooses how a reduction is
 * made conditional, FE_COMPLETE makes every result reduced, and FE_UNMERGED spells a merged
 * operation as separate ones. All is in assembly, so that no compiler can undo an arm.
 *
 * FE_COMPLETE alone reduces by a shorter way than the paper's. With FE_TRIAL it follows algorithms
 * 3.1(a) and 3.3(a): the incomplete operation, then a trial subtraction of p and a selection. */
#pragma once

#include "field/fp256189/element.h"
#include "field/linkage.h"

#define FE_CMOV 1
#define FE_BRANCH 2
#define FE_TABLE 3
#ifndef FE_SELECT
#define FE_SELECT FE_CMOV
#endif
#if defined(FE_TRIAL) && (!defined(FE_COMPLETE) || FE_SELECT == FE_TABLE)
#error "needs FE_COMPLETE, with FE_CMOV or FE_BRANCH, for FE_TRIAL"
#endif

/* Modulo 2^256, adding 189 subtracts p. */
static const uint64_t FE_CORRECTION[2] = {0, 189};

// clang-format off
/* The assembly works on an accumulator w0..w3, a scratch register t, and an operand b0..b3. */
#define FE_ACCUMULATOR(a)                                                                          \
    uint64_t w0 = (a)->word[0], w1 = (a)->word[1], w2 = (a)->word[2], w3 = (a)->word[3], t
#define FE_OUTPUTS [w0] "+&r"(w0), [w1] "+&r"(w1), [w2] "+&r"(w2), [w3] "+&r"(w3), [t] "=&r"(t)
#define FE_OPERAND(b) [b0] "rm"((b)->word[0]), [b1] "rm"((b)->word[1]),                            \
                      [b2] "rm"((b)->word[2]), [b3] "rm"((b)->word[3])

#define FE_ADD_B "add %[b0], %[w0]; adc %[b1], %[w1]; adc %[b2], %[w2]; adc %[b3], %[w3];"
#define FE_SUB_B "sub %[b0], %[w0]; sbb %[b1], %[w1]; sbb %[b2], %[w2]; sbb %[b3], %[w3];"
#define FE_DOUBLE "add %[w0], %[w0]; adc %[w1], %[w1]; adc %[w2], %[w2]; adc %[w3], %[w3];"
#define FE_ADD_WORD(word) "add " word ", %[w0]; adc $0, %[w1]; adc $0, %[w2]; adc $0, %[w3];"
#define FE_SUB_WORD(word) "sub " word ", %[w0]; sbb $0, %[w1]; sbb $0, %[w2]; sbb $0, %[w3];"

/* Applies `step` to 189 if the flags meet `yes`, whose opposite is `no` (the paper's figure 3.1). */
#if FE_SELECT == FE_CMOV
#define FE_189_IF(yes, no, step) "mov $0, %k[t]; cmov" #yes " %[c], %[t];" step("%[t]")
#define FE_CONSTANT [c] "m"(FE_CORRECTION[1])
#elif FE_SELECT == FE_TABLE
#define FE_189_IF(yes, no, step) "mov $0, %k[t]; set" #yes " %b[t];" step("(%[c], %[t], 8)")
#define FE_CONSTANT [c] "r"(FE_CORRECTION)
#else
#define FE_189_IF(yes, no, step) "j" #no " 1f;" step("%[c]") "1:"
#define FE_CONSTANT [c] "i"(189)
#endif

#define FE_SUB_P_IF_CARRY FE_189_IF(c, nc, FE_ADD_WORD)
#define FE_ADD_P_IF_BORROW FE_189_IF(c, nc, FE_SUB_WORD)
/* Complete reduction subtracts p first, and takes that back unless the sum then carries. */
#define FE_ADD_P_UNLESS_CARRY FE_189_IF(nc, c, FE_SUB_WORD)
#define FE_SUB_WORD_WITH_TOP(word) FE_SUB_WORD(word) "sbb $0, %[top];"
/* A trial subtraction of p into r0..r3, which carries if the accumulator is at least p. */
#define FE_TRY_SUB_P(r0, r1, r2, r3)                                                               \
    "mov %[w0], %[" #r0 "]; add $189, %[" #r0 "]; mov %[w1], %[" #r1 "]; adc $0, %[" #r1 "];"      \
    "mov %[w2], %[" #r2 "]; adc $0, %[" #r2 "]; mov %[w3], %[" #r3 "]; adc $0, %[" #r3 "];"
/* This keeps only the trial's carry, and subtracts again. */
#define FE_SUB_P_IF_ABOVE FE_TRY_SUB_P(t, t, t, t) FE_SUB_P_IF_CARRY

/* Of algorithm 3.1: step 3 reduces a sum that carried, and step 4, under FE_TRIAL, one that did
 * not. With a branch, step 4 is the `else` inside step 3. */
#if defined(FE_TRIAL) && FE_SELECT == FE_BRANCH
#define FE_STEP_3 "jnc 2f;" FE_ADD_WORD("%[c]") "jmp 1f; 2:" FE_SUB_P_IF_ABOVE
#else
#define FE_STEP_3 FE_SUB_P_IF_CARRY
#endif

#if defined(FE_TRIAL) && FE_SELECT == FE_CMOV
#define FE_STEP_4()                                                                                \
    uint64_t r1, r2, r3;                                                                           \
    __asm__(FE_TRY_SUB_P(t, r1, r2, r3)                                                            \
            "cmovc %[t], %[w0]; cmovc %[r1], %[w1]; cmovc %[r2], %[w2]; cmovc %[r3], %[w3];"       \
            : FE_OUTPUTS, [r1] "=&r"(r1), [r2] "=&r"(r2), [r3] "=&r"(r3) : : "cc")
#else
#define FE_STEP_4()
#endif

#ifdef FE_COMPLETE
enum { FE_SUMS_ARE_LOOSE = false };
#else
enum { FE_SUMS_ARE_LOOSE = true };
#endif

/* a + b < 2^256 + p, so the correction cannot carry again. */
CB_INLINE void add_in_registers(fe *r, const fe *a, const fe *b) {
    FE_ACCUMULATOR(a);
    CB_REQUIRE(FE_IS_LOOSE(a) + FE_IS_LOOSE(b) <= FE_SUMS_ARE_LOOSE);
#if defined(FE_COMPLETE) && !defined(FE_TRIAL)
    __asm__(FE_ADD_WORD("$189") FE_ADD_B FE_ADD_P_UNLESS_CARRY
            : FE_OUTPUTS : FE_OPERAND(b), FE_CONSTANT : "cc");
#else
    __asm__(FE_ADD_B FE_STEP_3 : FE_OUTPUTS : FE_OPERAND(b), FE_CONSTANT : "cc");
    FE_STEP_4();
#endif
    fe_set(r, w0, w1, w2, w3, FE_SUMS_ARE_LOOSE);
}

CB_INLINE void times2_in_registers(fe *r, const fe *a) {
#if defined(FE_COMPLETE) && !defined(FE_TRIAL)
    add_in_registers(r, a, a);
#else
    CB_REQUIRE(!FE_IS_LOOSE(a));
    FE_ACCUMULATOR(a);
    __asm__(FE_DOUBLE FE_STEP_3 : FE_OUTPUTS : FE_CONSTANT : "cc");
    FE_STEP_4();
    fe_set(r, w0, w1, w2, w3, FE_SUMS_ARE_LOOSE);
#endif
}

/* b < p, so one p makes the difference positive. r is reduced if a is. */
CB_INLINE void sub_in_registers(fe *r, const fe *a, const fe *b) {
    CB_REQUIRE(!FE_IS_LOOSE(b));
    FE_ACCUMULATOR(a);
    __asm__(FE_SUB_B FE_ADD_P_IF_BORROW : FE_OUTPUTS : FE_OPERAND(b), FE_CONSTANT : "cc");
    fe_set(r, w0, w1, w2, w3, FE_IS_LOOSE(a));
}

/* For odd a, (a + p) / 2 = (a - 189) / 2 + 2^255, and a borrow takes that top bit back.
 * r is reduced if a is, or under FE_COMPLETE. */
FE_OPERATION void fe_halve(fe *r, const fe *a) {
    FE_ACCUMULATOR(a);
    uint64_t top = w0;
    __asm__("and $1, %k[top];" FE_189_IF(nz, z, FE_SUB_WORD_WITH_TOP)
            : FE_OUTPUTS, [top] "+&r"(top) : FE_CONSTANT : "cc");
    w0 = w0 >> 1 | w1 << 63, w1 = w1 >> 1 | w2 << 63;
    w2 = w2 >> 1 | w3 << 63, w3 = w3 >> 1 | top << 63;
#if defined(FE_TRIAL) && FE_SELECT == FE_CMOV
    FE_STEP_4();
#elif defined(FE_COMPLETE)
    __asm__(FE_SUB_P_IF_ABOVE : FE_OUTPUTS : FE_CONSTANT : "cc");
#endif
    fe_set(r, w0, w1, w2, w3, FE_SUMS_ARE_LOOSE && FE_IS_LOOSE(a));
}
// clang-format on

FE_OPERATION void fe_add_loose(fe *r, const fe *a, const fe *b) {
    add_in_registers(r, a, b);
}

FE_OPERATION void fe_times2_loose(fe *r, const fe *a) {
    times2_in_registers(r, a);
}

FE_OPERATION void fe_sub(fe *r, const fe *a, const fe *b) {
    sub_in_registers(r, a, b);
}

/* The merged operations of section 4.3. */

FE_MERGED void fe_times3_loose(fe *r, const fe *a) {
    fe twice;
    FE_PART(times2_in_registers, fe_times2_loose)(&twice, a);
    FE_PART(add_in_registers, fe_add_loose)(r, &twice, a);
}

/* r = a - 2 b, the paper's DblSub. */
FE_MERGED void fe_sub_twice(fe *r, const fe *a, const fe *b) {
    fe once;
    FE_PART(sub_in_registers, fe_sub)(&once, a, b);
    FE_PART(sub_in_registers, fe_sub)(r, &once, b);
}

/* s = a - b and r = a - b - 2 c, the paper's SubDblSub. s may not alias c. */
FE_MERGED void fe_sub_sub_twice(fe *r, fe *s, const fe *a, const fe *b, const fe *c) {
    fe once;
    FE_PART(sub_in_registers, fe_sub)(s, a, b);
    FE_PART(sub_in_registers, fe_sub)(&once, s, c);
    FE_PART(sub_in_registers, fe_sub)(r, &once, c);
}

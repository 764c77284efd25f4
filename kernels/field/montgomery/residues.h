/* Addition and subtraction modulo any number of FE_BITS bits or fewer, in 64-bit words. Operands
 * and results are below the modulus, and may alias. Constant time. */
#pragma once

#include "field/api.h"
#include "field/integers/words.h"

CB_NEEDS(FE_BITS, "the modulus's size");

_Static_assert(FE_BITS <= 522, "the bounds are argued for at most 522 bits");
enum { FE_WORDS = (FE_BITS + 63) / 64, FE_BYTES = (FE_BITS + 7) / 8 };

/* Sanitisers make inlined and unrolled code slow to compile, and a checking build is never timed.
 */
#ifdef CB_CHECK
#define INLINE_IF_TIMED CB_OUT_OF_LINE
#else
#define INLINE_IF_TIMED CB_INLINE
#endif
#if defined(CB_CHECK)
#define UNROLLED
#elif defined(__clang__)
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 20")
#endif

#ifdef __clang__
#define SUBTRACT_WITH_BORROW __builtin_ia32_subborrow_u64
#else
#define SUBTRACT_WITH_BORROW __builtin_ia32_sbb_u64
#endif

struct fe {
    uint64_t word[FE_WORDS];
};

/* r = a + b, wrapping. Returns the carry. */
INLINE_IF_TIMED uint8_t wrapping_add(fe *r, const fe *a, const fe *b) {
    uint8_t carry = 0;
    UNROLLED for (int i = 0; i < FE_WORDS; i++) {
        unsigned long long sum;
        carry = __builtin_ia32_addcarryx_u64(carry, a->word[i], b->word[i], &sum);
        r->word[i] = sum;
    }
    return carry;
}

/* r = a - b, wrapping. Returns the borrow. */
INLINE_IF_TIMED uint8_t wrapping_sub(fe *r, const fe *a, const fe *b) {
    uint8_t borrow = 0;
    UNROLLED for (int i = 0; i < FE_WORDS; i++) {
        unsigned long long difference;
        borrow = SUBTRACT_WITH_BORROW(borrow, a->word[i], b->word[i], &difference);
        r->word[i] = difference;
    }
    return borrow;
}

/* In assembly, so that no compiler makes a branch of it. Here any mask but 0 counts as all ones,
 * which saves widening a carry or a bit. */
INLINE_IF_TIMED void fe_select(fe *r, fe_mask mask, const fe *a, const fe *b) {
    UNROLLED for (int i = 0; i < FE_WORDS; i++) {
        uint64_t word = b->word[i];
        __asm__("test %1, %1; cmovnz %2, %0" : "+r"(word) : "r"(mask), "r"(a->word[i]) : "cc");
        r->word[i] = word;
    }
}

/* r = (carry, a) mod m, for (carry, a) < 2 m. */
CB_INLINE void residue_reduce(fe *r, uint64_t carry, const fe *a, const fe *m) {
    fe reduced;
    const uint64_t was_below = wrapping_sub(&reduced, a, m) - carry;
    fe_select(r, was_below, a, &reduced);
}

CB_INLINE void residue_add(fe *r, const fe *a, const fe *b, const fe *m) {
    fe sum;
    const uint64_t carry = wrapping_add(&sum, a, b);
    residue_reduce(r, carry, &sum, m);
}

CB_INLINE void residue_sub(fe *r, const fe *a, const fe *b, const fe *m) {
    fe difference, restored;
    const uint64_t borrow = wrapping_sub(&difference, a, b);
    wrapping_add(&restored, &difference, m);
    fe_select(r, borrow, &restored, &difference);
}

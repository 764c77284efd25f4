/* The field of the catalogue's curve on 64-bit words, in constant time.
 *
 * Each field has one class of elements, which all operations take and give, and in which zero words
 * are 0. A result may alias an operand. The exceptions are fe_add_factor and fe_sub_factor, whose
 * results serve only as factors of a product. A field that fuses an operation defines its name as a
 * macro, and the others are composed here. */
#pragma once

#if defined(CURVE_13318)
#include "field/mulx/fp25519.h"
#elif defined(CURVE_P256)
#include "field/mulx/p256.h"
#elif defined(CURVE_P384)
#include "field/mulx/p384.h"
#elif defined(CURVE_P521)
#include "field/mulx/p521.h"
#elif defined(CURVE_BRAINPOOLP512R1)
#include "field/mulx/brainpoolp512r1.h"
#else
#error "this curve has no field on mulx"
#endif

#define DIVSTEP_WORDS ((FE_BITS + 63) / 64)
#include "field/integers/divsteps_fixed.h"

static const fe FE_ZERO = {{0}};

#ifndef fe_add_factor
#define fe_add_factor fe_add
#endif
#ifndef fe_sub_factor
#define fe_sub_factor fe_sub
#endif

#ifndef fe_three_halves
CB_INLINE void fe_three_halves(fe *r, const fe *a) {
    fe half;
    fe_half(&half, a);
    fe_add(r, &half, a);
}
#endif

#ifndef fe_times3
CB_INLINE void fe_times3(fe *r, const fe *a) {
    fe twice;
    fe_add(&twice, a, a);
    fe_add(r, &twice, a);
}
#endif

#ifndef fe_sub_both
/* r = a - b - c. */
CB_INLINE void fe_sub_both(fe *r, const fe *a, const fe *b, const fe *c) {
    fe sum;
    fe_add(&sum, b, c);
    fe_sub(r, a, &sum);
}
#endif

#ifndef fe_sub_twice
CB_INLINE void fe_sub_twice(fe *r, const fe *a, const fe *b) {
    fe_sub_both(r, a, b, b);
}
#endif

#ifndef fe_mul_add
/* r = a b + c d. */
CB_INLINE void fe_mul_add(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
    fe term;
    fe_mul(&term, c, d);
    fe_mul(r, a, b);
    fe_add(r, r, &term);
}
#endif

#ifndef fe_mul_sub
/* r = a b - c d. */
CB_INLINE void fe_mul_sub(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
    fe term;
    fe_mul(&term, c, d);
    fe_mul(r, a, b);
    fe_sub(r, r, &term);
}
#endif

#ifndef fe_mul_sub_sqr
/* r = a b - c^2, where c is an element. */
CB_INLINE void fe_mul_sub_sqr(fe *r, const fe *a, const fe *b, const fe *c) {
    fe term;
    fe_sqr(&term, c);
    fe_mul(r, a, b);
    fe_sub(r, r, &term);
}
#endif

/* r = a if the mask is all ones. Word by word: a vector load would wait for the stores before it.
 */
CB_INLINE void fe_copy_if(fe *r, const fe *a, uint64_t mask) {
#pragma GCC unroll 10
    for (int i = 0; i < FE_LIMBS; i++) {
        uint64_t word = r->word[i];
        __asm__("test %[mask], %[mask]; cmovnz %[a], %[word]; mov %[word], %[r]"
                : [word] "+&r"(word), [r] "=m"(r->word[i])
                : [mask] "r"(mask), [a] "m"(a->word[i])
                : "cc");
    }
}

/* The inverse of 0 is 0. */
CB_OUT_OF_LINE void fe_invert(fe *r, const fe *a) {
    uint64_t value[FE_WORDS], inverse[FE_WORDS];
    fe_to_words(value, a);
    divsteps_invert_fixed(inverse, value, FE_MODULUS);
    fe_from_words(r, inverse);
}

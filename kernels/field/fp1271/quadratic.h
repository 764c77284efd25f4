/* The field of a + b i over 2^127 - 1, with i^2 = -1 (Longa and Gebotys, section 5). Every result
 * is reduced; the names ending in `_loose` are those that the formulas share with 2^256 - 189. */
#pragma once

#include "field/api.h"
#include "field/fp1271/base.h"
#include "field/linkage.h"

enum { FE_BYTES = 32, FE_WORDS = 4 };

/* The real part, then the imaginary one. */
struct fe {
    uint64_t word[FE_WORDS];
};

static const fe FE_ZERO = {.word = {0}}, FE_ONE = {.word = {1}};

CB_INLINE fp re(const fe *a) {
    return (fp){a->word[0], a->word[1]};
}

CB_INLINE fp im(const fe *a) {
    return (fp){a->word[2], a->word[3]};
}

CB_INLINE void fe_set(fe *r, fp real, fp imaginary) {
    CB_REQUIRE(real.high <= INT64_MAX && imaginary.high <= INT64_MAX);
    r->word[0] = real.low, r->word[1] = real.high;
    r->word[2] = imaginary.low, r->word[3] = imaginary.high;
}

#ifdef FE_EAGER
/* The paper's Karatsuba: three multiplications and five sums modulo p, each reduced. */
FE_OPERATION void fe_mul(fe *r, const fe *a, const fe *b) {
    const fp reals = fp_mul(re(a), re(b)), imaginaries = fp_mul(im(a), im(b));
    const fp sums = fp_mul(fp_add(re(a), im(a)), fp_add(re(b), im(b)));
    fe_set(r, fp_sub(reals, imaginaries), fp_sub(fp_sub(sums, reals), imaginaries));
}

FE_OPERATION void fe_sqr(fe *r, const fe *a) {
    fe_set(r, fp_mul(fp_add(re(a), im(a)), fp_sub(re(a), im(a))),
           fp_mul(fp_add(re(a), re(a)), im(a)));
}
#else
/* Karatsuba, with three products and two reductions. */
FE_OPERATION void fe_mul(fe *r, const fe *a, const fe *b) {
    const fp_product reals = fp_multiply(re(a), re(b)), imaginaries = fp_multiply(im(a), im(b));
    const fp real = fp_reduce_signed(fp_product_sub(reals, imaginaries));
    const fp_product sums = fp_multiply(fp_sum(re(a), im(a)), fp_sum(re(b), im(b)));
    fe_set(r, real, fp_reduce(fp_product_sub(fp_product_sub(sums, reals), imaginaries)));
}

FE_OPERATION void fe_sqr(fe *r, const fe *a) {
    fe_set(r, fp_mul(fp_sum(re(a), im(a)), fp_sub(re(a), im(a))),
           fp_mul(fp_sum(re(a), re(a)), im(a)));
}
#endif

CB_INLINE void add_in_registers(fe *r, const fe *a, const fe *b) {
    fe_set(r, fp_add(re(a), re(b)), fp_add(im(a), im(b)));
}

CB_INLINE void sub_in_registers(fe *r, const fe *a, const fe *b) {
    fe_set(r, fp_sub(re(a), re(b)), fp_sub(im(a), im(b)));
}

CB_INLINE void halve_in_registers(fe *r, const fe *a) {
    fe_set(r, fp_halve(re(a)), fp_halve(im(a)));
}

FE_OPERATION void fe_add_loose(fe *r, const fe *a, const fe *b) {
    add_in_registers(r, a, b);
}

FE_OPERATION void fe_sub(fe *r, const fe *a, const fe *b) {
    sub_in_registers(r, a, b);
}

FE_OPERATION void fe_halve(fe *r, const fe *a) {
    halve_in_registers(r, a);
}

CB_INLINE void fe_times2_loose(fe *r, const fe *a) {
    fe_add_loose(r, a, a);
}

CB_INLINE void fe_negate(fe *r, const fe *a) {
    fe_set(r, fp_negate(re(a)), fp_negate(im(a)));
}

CB_INLINE void fe_conjugate(fe *r, const fe *a) {
    fe_set(r, re(a), fp_negate(im(a)));
}

/* Returns r = mu a, where mu = 2 + i twists the GLS curves. */
CB_INLINE const fe *fe_twisted(fe *r, const fe *a) {
    fe_set(r, fp_add(fp_sub(re(a), im(a)), re(a)), fp_add(fp_add(re(a), im(a)), im(a)));
    return r;
}

/* The merged operations of section 5.2. Of two results, the first may alias no operand. */

#define ADD_PART FE_PART(add_in_registers, fe_add_loose)
#define SUB_PART FE_PART(sub_in_registers, fe_sub)

/* DblSub: r = a - 2 b. */
FE_MERGED void fe_sub_twice(fe *r, const fe *a, const fe *b) {
    fe once;
    SUB_PART(&once, a, b);
    SUB_PART(r, &once, b);
}

/* Mul3Div2: r = 3 a / 2. */
FE_MERGED void fe_three_halves(fe *r, const fe *a) {
    fe half;
    FE_PART(halve_in_registers, fe_halve)(&half, a);
    ADD_PART(r, &half, a);
}

/* AddSub. */
FE_MERGED void fe_add_sub(fe *restrict sum, fe *difference, const fe *a, const fe *b) {
    ADD_PART(sum, a, b);
    SUB_PART(difference, a, b);
}

/* AddSub2: r = a + b - c. */
FE_MERGED void fe_add_then_sub(fe *r, const fe *a, const fe *b, const fe *c) {
    fe sum;
    ADD_PART(&sum, a, b);
    SUB_PART(r, &sum, c);
}

/* SubSub: s = a - b and r = c - d. */
FE_MERGED void fe_sub_sub(fe *restrict s, fe *r, const fe *a, const fe *b, const fe *c,
                          const fe *d) {
    SUB_PART(s, a, b);
    SUB_PART(r, c, d);
}

/* Mul2Mul3. */
FE_MERGED void fe_times2_times3(fe *restrict twice, fe *thrice, const fe *a) {
    ADD_PART(twice, a, a);
    ADD_PART(thrice, twice, a);
}

static inline bool fe_equal_var(const fe *a, const fe *b) {
    fe difference;
    fe_set(&difference, fp_canonical_var(fp_sub(re(a), re(b))),
           fp_canonical_var(fp_sub(im(a), im(b))));
    return words_are_zero(difference.word, FE_WORDS);
}

CB_OUT_OF_LINE void fe_invert_var(fe *r, const fe *a) {
    const fp inverse_norm = fp_invert_var(fp_add(fp_mul(re(a), re(a)), fp_mul(im(a), im(a))));
    fe_set(r, fp_mul(re(a), inverse_norm), fp_mul(fp_negate(im(a)), inverse_norm));
}

/* a || b, each big-endian. Refuses p and above. */
static inline bool fe_decode_var(fe *r, const uint8_t *bytes) {
    words_from_bytes(r->word, bytes, FE_BYTES / 2);
    words_from_bytes(r->word + 2, bytes + FE_BYTES / 2, FE_BYTES / 2);
    return words_less_var(r->word, FP_MODULUS, 2) && words_less_var(r->word + 2, FP_MODULUS, 2);
}

/* The residue of any 32 bytes. */
static inline void fe_decode_any_var(fe *r, const uint8_t *bytes) {
    fe_decode_var(r, bytes);
    words_reduce_var(r->word, FP_MODULUS, 2);
    words_reduce_var(r->word + 2, FP_MODULUS, 2);
}

static inline void fe_encode_var(uint8_t *bytes, const fe *a) {
    fe canonical;
    fe_set(&canonical, fp_canonical_var(re(a)), fp_canonical_var(im(a)));
    words_to_bytes(bytes, canonical.word, FE_BYTES / 2);
    words_to_bytes(bytes + FE_BYTES / 2, canonical.word + 2, FE_BYTES / 2);
}

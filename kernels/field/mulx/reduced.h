/* Arithmetic modulo a prime that fills its words, with every element below p. Constant time.
 * Results may alias operands. Each field defines the two functions declared here. */
#pragma once

#if !defined(FE_LINEAR) || !defined(FE_PRODUCT)
#error "needs FE_LINEAR and FE_PRODUCT, the linkage of sums and of products"
#endif

#include "field/mulx/element.h"
#include "field/mulx/rows.h"

typedef struct {
    uint64_t word[2 * ROW_WORDS];
} fe_product;

/* w += p if the mask is all ones. The lowest bit of the result is the carry. */
CB_INLINE uint64_t add_modulus_if(uint64_t *w, uint64_t mask);
/* r = the element for a product whose high half is below p. */
CB_INLINE void reduce_product(fe *r, const fe_product *t);

#define FE_REQUIRE_REDUCED(a) CB_REQUIRE(words_less_var((a)->word, FE_MODULUS, FE_WORDS))
/* fe_mul_add negates a factor, which makes p of 0. */
#define FE_REQUIRE_FACTOR(a) CB_REQUIRE(!words_less_var(FE_MODULUS, (a)->word, FE_WORDS))

#define STEP_RESTORE(i, next) "cmovc " WORD_OF_B(i) ", %[w" #i "];"

/* r = w + b mod p, for a sum below 2 p. The sum waits in r while p is tried. */
CB_INLINE void store_sum(fe *r, uint64_t *w, const uint64_t *b) {
    const uint64_t carry = row_add(w, b);
    row_store(r->word, w);
    uint64_t borrow = row_sub(w, FE_MODULUS);
    __asm__("cmp %[borrow], %[carry];" ROW_STEPS(STEP_RESTORE)
            : ROW_STEPS(WORD_UPDATED)[borrow] "+&r"(borrow)
            : [carry] "r"(carry), [b] "r"(r->word)
            : "cc", "memory");
    row_store(r->word, w);
    FE_REQUIRE_REDUCED(r);
}

FE_LINEAR void fe_add(fe *r, const fe *a, const fe *b) {
    FE_REQUIRE_REDUCED(a), FE_REQUIRE_REDUCED(b);
    uint64_t w[ROW_WORDS];
    row_load(w, a->word);
    store_sum(r, w, b->word);
}

CB_INLINE void subtract_element(uint64_t *w, const fe *b) {
    FE_REQUIRE_REDUCED(b);
    add_modulus_if(w, row_sub(w, b->word));
}

FE_LINEAR void fe_sub(fe *r, const fe *a, const fe *b) {
    FE_REQUIRE_REDUCED(a);
    uint64_t w[ROW_WORDS];
    row_load(w, a->word);
    subtract_element(w, b);
    row_store(r->word, w);
}

FE_LINEAR void fe_sub_both(fe *r, const fe *a, const fe *b, const fe *c) {
    FE_REQUIRE_REDUCED(a);
    uint64_t w[ROW_WORDS];
    row_load(w, a->word);
    subtract_element(w, b);
    subtract_element(w, c);
    row_store(r->word, w);
}

#define fe_add_loose fe_add

CB_INLINE void fe_times3(fe *r, const fe *a) {
    fe twice;
    fe_add(&twice, a, a);
    fe_add(r, &twice, a);
}

FE_LINEAR void fe_three_halves(fe *r, const fe *a) {
    FE_REQUIRE_REDUCED(a);
    uint64_t w[ROW_WORDS];
    row_load(w, a->word);
    row_halve(w, add_modulus_if(w, -(w[0] & 1)));
    store_sum(r, w, a->word);
}

CB_INLINE void multiply(fe_product *t, const fe *a, const fe *b) {
    FE_REQUIRE_FACTOR(a), FE_REQUIRE_REDUCED(b);
    uint64_t high[ROW_WORDS];
    rows_multiply(t->word, high, a->word, b->word);
    row_store(t->word + ROW_WORDS, high);
}

CB_INLINE void square(fe_product *t, const fe *a) {
    FE_REQUIRE_REDUCED(a);
    uint64_t high[ROW_WORDS];
    rows_square(t->word, high, a->word);
    row_store(t->word + ROW_WORDS, high);
}

/* t = a b - u. A negative difference gains p in its high half. */
CB_INLINE void multiply_and_subtract(fe_product *t, const fe *a, const fe *b, const fe_product *u) {
    FE_REQUIRE_REDUCED(a), FE_REQUIRE_REDUCED(b);
    uint64_t high[ROW_WORDS];
    rows_multiply(t->word, high, a->word, b->word);
    add_modulus_if(high, product_sub(t->word, high, u->word));
    row_store(t->word + ROW_WORDS, high);
}

FE_PRODUCT void fe_mul(fe *r, const fe *a, const fe *b) {
    fe_product t;
    multiply(&t, a, b);
    reduce_product(r, &t);
}

FE_PRODUCT void fe_sqr(fe *r, const fe *a) {
    fe_product t;
    square(&t, a);
    reduce_product(r, &t);
}

FE_PRODUCT void fe_mul_sub(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
    fe_product t, u;
    multiply(&u, c, d);
    multiply_and_subtract(&t, a, b, &u);
    reduce_product(r, &t);
}

FE_PRODUCT void fe_mul_sub_sqr(fe *r, const fe *a, const fe *b, const fe *c) {
    fe_product t, u;
    square(&u, c);
    multiply_and_subtract(&t, a, b, &u);
    reduce_product(r, &t);
}

/* As a b - (p - c) d, so that the hot loop holds one routine fewer. */
CB_INLINE void fe_mul_add(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
    FE_REQUIRE_REDUCED(c);
    uint64_t w[ROW_WORDS];
    fe negated;
    row_load(w, FE_MODULUS);
    row_sub(w, c->word);
    row_store(negated.word, w);
    fe_mul_sub(r, a, b, &negated, d);
}

CB_INLINE fe_mask fe_zero_mask(const fe *a) {
    FE_REQUIRE_REDUCED(a);
    return words_zero_mask(a->word, FE_WORDS);
}

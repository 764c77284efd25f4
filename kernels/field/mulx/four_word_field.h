/* The operations that the fields of four words share. Each field defines those declared here. */
#pragma once

#include "field/mulx/four_words.h"

CB_INLINE bool is_element_var(const fe *a);
/* p if the mask is set, and else 0. */
CB_INLINE quad masked_prime(uint64_t mask);
/* The element for w + 2^256 carry, a sum of two elements. */
CB_INLINE quad after_carry(quad w, uint64_t carry);
/* The element for w, less 2^256 if the mask is set: a difference of two elements. */
CB_INLINE quad after_borrow(quad w, uint64_t borrow);
/* The element for eight words whose high half is an element. */
CB_INLINE quad reduce(wide a);

CB_INLINE void fe_add(fe *r, const fe *a, const fe *b) {
    CB_REQUIRE(is_element_var(a) && is_element_var(b));
    quad w = quad_load(a);
    const uint64_t carry = quad_add(&w, b);
    quad_store(r, after_carry(w, carry));
}

#define fe_add_loose fe_add

CB_INLINE void fe_sub(fe *r, const fe *a, const fe *b) {
    CB_REQUIRE(is_element_var(a) && is_element_var(b));
    quad w = quad_load(a);
    const uint64_t borrow = quad_sub(&w, b);
    quad_store(r, after_borrow(w, borrow));
}

CB_INLINE void fe_three_halves(fe *r, const fe *a) {
    CB_REQUIRE(is_element_var(a));
    uint64_t is_odd = -(a->word[0] & 1);
    __asm__("" : "+r"(is_odd));
    quad w = quad_average(quad_load(a), masked_prime(is_odd));
    const uint64_t carry = quad_add(&w, a);
    quad_store(r, after_carry(w, carry));
}

CB_INLINE void fe_mul(fe *r, const fe *a, const fe *b) {
    CB_REQUIRE(is_element_var(a) && is_element_var(b));
    quad_store(r, reduce(wide_product(a, b)));
}

CB_INLINE void fe_sqr(fe *r, const fe *a) {
    CB_REQUIRE(is_element_var(a));
    quad_store(r, reduce(wide_square(a)));
}

CB_INLINE void fe_mul_add(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
    CB_REQUIRE(is_element_var(a) && is_element_var(b) && is_element_var(c) && is_element_var(d));
    stored_wide term;
    wide_store(&term, wide_product(c, d));
    wide w = wide_product(a, b);
    const uint64_t carry = wide_add(&w, &term);
    w.high = after_carry(w.high, carry);
    quad_store(r, reduce(w));
}

CB_INLINE void product_less(fe *r, const fe *a, const fe *b, wide subtracted) {
    CB_REQUIRE(is_element_var(a) && is_element_var(b));
    stored_wide term;
    wide_store(&term, subtracted);
    wide w = wide_product(a, b);
    const uint64_t borrow = wide_sub(&w, &term);
    w.high = after_borrow(w.high, borrow);
    quad_store(r, reduce(w));
}

CB_INLINE void fe_mul_sub(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
    CB_REQUIRE(is_element_var(c) && is_element_var(d));
    product_less(r, a, b, wide_product(c, d));
}

CB_INLINE void fe_mul_sub_sqr(fe *r, const fe *a, const fe *b, const fe *c) {
    CB_REQUIRE(is_element_var(c));
    product_less(r, a, b, wide_square(c));
}

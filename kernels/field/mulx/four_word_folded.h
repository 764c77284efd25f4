/* What the fields share in which any four words are an element, and 2^256 folds to a small number.
 * Their `after_borrow` also takes two borrows at once. */
#pragma once

#include "field/mulx/four_word_field.h"

/* The least residue. Each field defines it. */
CB_INLINE quad fully_reduced(const fe *a);

CB_INLINE bool is_element_var(const fe *a) {
    (void)a;
    return true;
}

CB_INLINE void fe_sub_both(fe *r, const fe *a, const fe *b, const fe *c) {
    quad w = quad_load(a);
    uint64_t top = quad_sub(&w, b);
    top += quad_sub(&w, c);
    quad_store(r, after_borrow(w, top));
}

static inline void fe_from_words(fe *r, const uint64_t *a) {
    *r = (fe){{a[0], a[1], a[2], a[3]}};
}

static inline void fe_to_words(uint64_t *r, const fe *a) {
    const quad w = fully_reduced(a);
    r[0] = w.w0, r[1] = w.w1, r[2] = w.w2, r[3] = w.w3;
}

CB_INLINE fe_mask fe_zero_mask(const fe *a) {
    return quad_zero_mask(fully_reduced(a));
}

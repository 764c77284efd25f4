/* The field of p = 2^256 - 189 without its products, which comba.h or mulx.h adds. */
#pragma once

#include "field/fp256189/linear.h"
#include "field/integers/divsteps_var.h"

/* Two operations that the paper merges only over the quadratic field. The sum and 3 a / 2 are
 * loose. */
CB_INLINE void fe_add_sub(fe *sum, fe *difference, const fe *a, const fe *b) {
    fe_add_loose(sum, a, b);
    fe_sub(difference, a, b);
}

CB_INLINE void fe_three_halves(fe *r, const fe *a) {
    fe_halve(r, a);
    fe_times3_loose(r, r);
}

/* The curves over this field are not twisted. */
CB_INLINE const fe *fe_twisted(fe *unused, const fe *a) {
    (void)unused;
    return a;
}

CB_INLINE void fe_negate(fe *r, const fe *a) {
    fe_sub(r, &FE_ZERO, a);
}

CB_INLINE bool fe_equal_var(const fe *a, const fe *b) {
    fe difference;
    CB_REQUIRE(!FE_IS_LOOSE(a));
    fe_sub(&difference, a, b);
    return words_are_zero(difference.word, FE_WORDS);
}

CB_OUT_OF_LINE void fe_invert_var(fe *r, const fe *a) {
    CB_REQUIRE(!FE_IS_LOOSE(a));
    uint64_t w[FE_WORDS];
    divsteps_invert_var(w, a->word, FE_MODULUS);
    fe_set(r, w[0], w[1], w[2], w[3], false);
}

/* Big-endian. Refuses p and above. */
static inline bool fe_decode_var(fe *r, const uint8_t *bytes) {
    *r = FE_ZERO;
    words_from_bytes(r->word, bytes, FE_BYTES);
    return words_less_var(r->word, FE_MODULUS, FE_WORDS);
}

/* The residue of any 32 big-endian bytes. */
static inline void fe_decode_any_var(fe *r, const uint8_t *bytes) {
    fe_decode_var(r, bytes);
    words_reduce_var(r->word, FE_MODULUS, FE_WORDS);
}

static inline void fe_encode_var(uint8_t *bytes, const fe *a) {
    fe reduced = *a;
    words_reduce_var(reduced.word, FE_MODULUS, FE_WORDS);
    words_to_bytes(bytes, reduced.word, FE_BYTES);
}

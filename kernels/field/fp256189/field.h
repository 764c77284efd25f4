/* The field of p = 2^256 - 189 in four words, without its multiplication (Longa and Gebotys,
 * section 3). Any output may alias any input.
 *
 * An element is *reduced* if below p, and *loose* if only below 2^256. An operation named `_loose`
 * uses incomplete reduction. The checking build tracks which is which, since a value that breaks
 * a bound turns up only once in 2^248 tries. */
#pragma once

#include "field/integers/divsteps_var.h"
#include "field/linkage.h"

enum { FE_BYTES = 32, FE_WORDS = 4 };

typedef struct {
    uint64_t word[FE_WORDS];
#ifdef CB_CHECK
    bool loose;
#endif
} fe;

#ifdef CB_CHECK
#define FE_IS_LOOSE(a) ((a)->loose)
#else
#define FE_IS_LOOSE(a) false
#endif

static const uint64_t FE_MODULUS[FE_WORDS] = {-(uint64_t)189, UINT64_MAX, UINT64_MAX, UINT64_MAX};
static const fe FE_ZERO = {.word = {0}}, FE_ONE = {.word = {1}};

CB_INLINE void fe_set(fe *r, uint64_t w0, uint64_t w1, uint64_t w2, uint64_t w3, bool loose) {
    r->word[0] = w0, r->word[1] = w1, r->word[2] = w2, r->word[3] = w3;
#ifdef CB_CHECK
    r->loose = loose;
    assert(loose || words_less(r->word, FE_MODULUS, FE_WORDS));
#else
    (void)loose;
#endif
}

#include "field/fp256189/linear.h"

/* Two operations that the paper merges only over the quadratic field. `sum` may not alias. */
CB_INLINE void fe_add_sub(fe *sum, fe *difference, const fe *a, const fe *b) {
    fe_add_loose(sum, a, b);
    fe_sub(difference, a, b);
}

CB_INLINE void fe_times3_halve(fe *r, const fe *a) {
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

CB_INLINE bool fe_equal(const fe *a, const fe *b) {
    fe difference;
    CB_REQUIRE(!FE_IS_LOOSE(a));
    fe_sub(&difference, a, b);
    return words_are_zero(difference.word, FE_WORDS);
}

/* Variable time. The inverse of 0 is 0. */
CB_OUT_OF_LINE void fe_invert(fe *r, const fe *a) {
    CB_REQUIRE(!FE_IS_LOOSE(a));
    uint64_t w[FE_WORDS];
    divsteps_invert(w, a->word, FE_MODULUS);
    fe_set(r, w[0], w[1], w[2], w[3], false);
}

/* Big-endian. Refuses p and above. */
static inline bool fe_decode(fe *r, const uint8_t *bytes) {
    *r = FE_ZERO;
    words_from_bytes(r->word, bytes, FE_BYTES);
    return words_less(r->word, FE_MODULUS, FE_WORDS);
}

/* The residue of any 32 big-endian bytes. */
static inline void fe_decode_any(fe *r, const uint8_t *bytes) {
    fe_decode(r, bytes);
    words_reduce(r->word, FE_MODULUS, FE_WORDS);
}

static inline void fe_encode(uint8_t *bytes, const fe *a) {
    fe reduced = *a;
    words_reduce(reduced.word, FE_MODULUS, FE_WORDS);
    words_to_bytes(bytes, reduced.word, FE_BYTES);
}

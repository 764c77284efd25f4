/* An element modulo p = 2^256 - 189, in four words (Longa and Gebotys, section 3).
 *
 * * An element is *reduced* if below p, and *loose* if only below 2^256. An operation named
 * `_loose` uses incomplete reduction. The checking build tracks which is which, since a value that
 * breaks a bound turns up only once in 2^248 tries. */
#pragma once

#include "field/api.h"
#include "field/integers/words.h"

enum { FE_BYTES = 32, FE_WORDS = 4 };

struct fe {
    uint64_t word[FE_WORDS];
#ifdef CB_CHECK
    bool loose;
#endif
};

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
    assert(loose || words_less_var(r->word, FE_MODULUS, FE_WORDS));
#else
    (void)loose;
#endif
}

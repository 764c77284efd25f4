/* Elements that are the residues themselves, for a prime that folds without Montgomery's form. */
#pragma once

#include "field/mulx/reduced.h"

CB_INLINE void fe_from_words(fe *r, const uint64_t *a) {
    EACH_WORD r->word[i] = a[i];
}

CB_INLINE void fe_to_words(uint64_t *r, const fe *a) {
    EACH_WORD r[i] = a->word[i];
}

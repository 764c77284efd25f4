/* An element on 64-bit words, for the fields behind field/mulx/field.h. Define FE_LIMBS first if it
 * takes more words than the prime does. */
#pragma once

#include "curve/vector_parameters.h"
#include "field/integers/words.h"

enum { FE_WORDS = (FE_BITS + 63) / 64, FE_BYTES = (FE_BITS + 7) / 8 };
#ifndef FE_LIMBS
#define FE_LIMBS FE_WORDS
#endif

typedef struct {
    uint64_t word[FE_LIMBS];
} fe;

static const uint64_t FE_MODULUS[FE_WORDS] = {WORDS_OF_P};

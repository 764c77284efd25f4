/* An element on 64-bit words, for the fields of this folder. */
#pragma once

#include "field/api.h"
#include "field/integers/words.h"
#include "field/primes.h"

enum { FE_WORDS = (FE_BITS + 63) / 64, FE_BYTES = (FE_BITS + 7) / 8 };

struct fe {
    uint64_t word[FE_WORDS];
};

static const uint64_t FE_MODULUS[FE_WORDS] = {WORDS_OF_P};

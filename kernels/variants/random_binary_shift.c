/* A chain of k = 2^HALVINGS k mod order: the recoding for halving (Taverne et al., table 2). */
#include "curve/random_binary.h"
#include "method/halving_recode.h"
#include "harness/chain.h"

enum { FRESH_BYTES = SCALAR_BYTES, CARRIED_BYTES = 0, OUTPUT_BYTES = SCALAR_BYTES, CHAIN = 4 };

static uint64_t scalar[SCALAR_WORDS];

static bool chain_load(const uint8_t *input) {
    words_from_bytes(scalar, input, SCALAR_BYTES);
    words_reduce_var(scalar, CURVE_ORDER, SCALAR_WORDS);
    return true;
}

CB_INLINE void chain_step(void) {
    for (int i = 0; i < CHAIN; i++)
        scalar_shift_var(scalar, scalar, HALVINGS);
}

static void chain_store(uint8_t *output) {
    words_to_bytes(output, scalar, SCALAR_BYTES);
}

CHAIN_KERNEL();

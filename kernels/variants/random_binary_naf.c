/* A chain of width-WINDOW NAF recodings (Taverne et al., table 2). The output has a signed byte for
 * each digit of the last one, lowest first. */
#include "curve/random_binary.h"
#include "method/wnaf_recode.h"
#include "harness/chain.h"

enum { FRESH_BYTES = SCALAR_BYTES, CARRIED_BYTES = 0, OUTPUT_BYTES = ORDER_BITS, CHAIN = 2 };

static uint64_t scalar[SCALAR_WORDS];
static wnaf_digit digits[64 * SCALAR_WORDS / WINDOW + 1];
static size_t count;

static bool chain_load(const uint8_t *input) {
    words_from_bytes(scalar, input, SCALAR_BYTES);
    return true;
}

/* Each scalar waits for the last recoding, and is new to the branch predictor. */
CB_INLINE void chain_step(void) {
    for (int turn = 0; turn < CHAIN; turn++) {
        scalar[SCALAR_WORDS - 1] &= ((uint64_t)1 << (ORDER_BITS - 1) % 64) - 1;
        count = wnaf_recode_var(digits, scalar, SCALAR_WORDS, WINDOW);
        __asm__ volatile("" : : "m"(digits)); /* or only the last recoding need be stored */
        for (int i = 0; i < SCALAR_WORDS; i++)
            scalar[i] = __builtin_bswap64(scalar[i] * 0x9e3779b97f4a7c15) + count + 1;
    }
}

static void chain_store(uint8_t *output) {
    memset(output, 0, OUTPUT_BYTES);
    for (size_t i = 0; i < count; i++)
        output[digits[i].position] = (uint8_t)digits[i].value;
}

CHAIN_KERNEL();

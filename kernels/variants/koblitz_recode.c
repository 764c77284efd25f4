/* A chain of tau-adic recodings, each with its partial reduction (Taverne et al., table 2). The
 * output has a signed byte for each place of the last one, lowest first. */
#include "curve/koblitz.h"
#include "method/tnaf_recode.h"
#include "harness/chain.h"

enum {
    FRESH_BYTES = SCALAR_BYTES,
    CARRIED_BYTES = 0,
    OUTPUT_BYTES = TNAF_TOP_PLACE + 1,
    CHAIN = 2
};

static uint64_t scalar[SCALAR_WORDS];
static wnaf_digit digits[TNAF_MOST_DIGITS];
static size_t count;

static bool chain_load(const uint8_t *input) {
    words_from_bytes(scalar, input, SCALAR_BYTES);
    return true;
}

/* Each scalar waits for the last recoding, and is new to the branch predictor. It has m - 2 bits.
 */
CB_INLINE void chain_step(void) {
    for (int turn = 0; turn < CHAIN; turn++) {
        scalar[SCALAR_WORDS - 1] %= (uint64_t)1 << (FE_BITS - 2) % 64;
        count = tnaf_recode_var(digits, scalar);
        __asm__ volatile("" : : "m"(digits));
        uint64_t mixed = count;
        for (int i = 0; i < SCALAR_WORDS; i++)
            scalar[i] = mixed = __builtin_bswap64(scalar[i] * 0x9e3779b97f4a7c15) + mixed + 1;
    }
}

static void chain_store(uint8_t *output) {
    memset(output, 0, OUTPUT_BYTES);
    for (const wnaf_digit *digit = digits; digit < digits + count; digit++)
        output[digit->position] = (uint8_t)digit->value;
}

CHAIN_KERNEL(.start = koblitz_start);

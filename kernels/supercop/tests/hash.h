#pragma once

#include "supercop/tests/testing.h"

enum { TYPICAL_BYTES = 123 }; /* what Ed25519 hashes with a message of 59 */

static guarded digest, message;

static void test(uint64_t rounds, size_t longest) {
    for (uint64_t round = 0; round < rounds; round++) {
        const size_t size = draw_below(longest + 1);
        draw_input(operand(&message), size);
        require(crypto_hash(operand(&digest), operand(&message), size) == 0, "crypto_hash",
                "did not return 0.");
        absorb(operand(&digest), crypto_hash_BYTES);
    }
}

static void typical_call(void) {
    crypto_hash(digest.space, message.space, TYPICAL_BYTES);
}

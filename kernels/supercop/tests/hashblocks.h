#pragma once

#include "supercop/tests/testing.h"

static guarded chained, message;

static void test(uint64_t rounds, size_t longest) {
    for (uint64_t round = 0; round < rounds; round++) {
        const size_t size = draw_below(longest + 1);
        draw_input(operand(&message), size);
        draw_input(operand(&chained), crypto_hashblocks_STATEBYTES);
        const int left = crypto_hashblocks(operand(&chained), operand(&message), size);
        require((size_t)left == size % crypto_hashblocks_BLOCKBYTES, "crypto_hashblocks",
                "did not return the bytes left over.");
        absorb(operand(&chained), crypto_hashblocks_STATEBYTES);
    }
}

static void typical_call(void) {
    crypto_hashblocks(chained.space, message.space, 2 * crypto_hashblocks_BLOCKBYTES);
}

/* The descriptor of a field operation in a sequence of Longa and Gebotys, table 5.
 *
 * The input is x || y || b, and the operands are b, b^2, b^3 and so on. Sequence 1 updates x and y
 * in turn, so no step reads the result of the one before. The others update x alone. */
#pragma once

#include "field/common.h"
#include "harness/chain.h"

CB_NEEDS(FE_BYTES, "a field");
CB_NEEDS(SEQUENCE, "the number of the paper's sequence");

enum { FRESH_BYTES = 3 * FE_BYTES, CARRIED_BYTES = 0, OUTPUT_BYTES = 3 * FE_BYTES, CHAIN = 16 };
/* Fresh in every sample, and met with another x on each pass, so a predictor cannot learn them. */
enum { OPERANDS = 256 };

static _Alignas(64) fe x, y, other, operands[OPERANDS + 2];
static size_t next;

/* The variant defines this. `other` takes a second result. */
CB_INLINE void operate(fe *r, fe *other, const fe *operand);

static bool chain_load(const uint8_t *input) {
    fe_decode_any_var(&x, input);
    fe_decode_any_var(&y, input + FE_BYTES);
    fe_decode_any_var(&operands[0], input + 2 * FE_BYTES);
    for (size_t i = 0; i <= OPERANDS; i++)
        fe_mul(&operands[i + 1], &operands[i], &operands[0]);
    other = FE_ZERO;
    next = 0;
    return true;
}

CB_INLINE void chain_step(void) {
    const fe *operand = &operands[next];
    next = (next + CHAIN) % OPERANDS;
#pragma GCC unroll 16
    for (int i = 0; i < CHAIN; i++)
        operate(SEQUENCE == 1 && i % 2 ? &y : &x, &other, operand + i);
}

static void chain_store(uint8_t *output) {
    fe_encode_var(output, &x);
    fe_encode_var(output + FE_BYTES, &y);
    fe_encode_var(output + 2 * FE_BYTES, &other);
}

CHAIN_KERNEL();

/* The descriptor of a field operation in a sequence of Longa and Gebotys, table 5.
 *
 * The input is x || y || b, and the operands are b, b^2, b^3 and so on. Sequence 1 updates x and y
 * in turn, so no step reads the result of the one before. The others update x alone.
 *
 * With ROTATING, the steps write four distinct results in turn, as the table's do. Without it they
 * work in place, where a processor's guess at which store feeds a load can outweigh the work. */
#pragma once

#include "field/common.h"
#include "harness/chain.h"

CB_NEEDS(FE_BYTES, "a field");
CB_NEEDS(SEQUENCE, "the number of the paper's sequence");

enum { FRESH_BYTES = 3 * FE_BYTES, CARRIED_BYTES = 0, OUTPUT_BYTES = 3 * FE_BYTES, CHAIN = 16 };
/* Fresh in every sample, and met with another x on each pass, so a predictor cannot learn them. */
enum { OPERANDS = 256 };

/* Where step i writes, where it reads, and where x and y lie between rounds of CHAIN steps. */
#ifdef ROTATING
static _Alignas(64) fe results[4], unused_y;
#define RESULT(i) (&results[(i) % 4])
#define EARLIER(i) RESULT((i) + (SEQUENCE == 1 ? 2 : 3))
#define CHAIN_X EARLIER(0)
#define CHAIN_Y (SEQUENCE == 1 ? EARLIER(1) : &unused_y)
#else
static _Alignas(64) fe x, y;
#define RESULT(i) (SEQUENCE == 1 && (i) % 2 ? &y : &x)
#define EARLIER(i) RESULT(i)
#define CHAIN_X (&x)
#define CHAIN_Y (&y)
#endif

static _Alignas(64) fe other, operands[OPERANDS + 2];
static size_t next;

/* The variant defines this. `other` takes a second result. */
CB_INLINE void operate(fe *r, fe *other, const fe *earlier, const fe *operand);

static bool chain_load(const uint8_t *input) {
    fe_decode_any_var(CHAIN_X, input);
    fe_decode_any_var(CHAIN_Y, input + FE_BYTES);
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
        operate(RESULT(i), &other, EARLIER(i), operand + i);
}

static void chain_store(uint8_t *output) {
    fe_encode_var(output, CHAIN_X);
    fe_encode_var(output + FE_BYTES, CHAIN_Y);
    fe_encode_var(output + 2 * FE_BYTES, &other);
}

CHAIN_KERNEL();

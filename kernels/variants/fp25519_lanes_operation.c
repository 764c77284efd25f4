/* One vector operation modulo 2^255 - 19 (Sprenkels, chapter 4), counted per element so that two
 * lanes compare with four. The catalogue sets OPERATION and the back end.
 *
 * The input is eight elements x and eight elements y. The output is each x y, or with MUL_CARRY
 * each x y^2. Only MUL_CARRY can feed back, since a product must be carried before it is
 * multiplied. */
#ifdef WITH_DOUBLES
#include "field/fp25519/doubles.h"
#else
#include "field/fp25519/radix25.h"
#endif
#include "harness/chain.h"

enum { MUL, CARRY, MUL_CARRY };
enum { ELEMENTS = 8, VECTORS = ELEMENTS / LANES, ROUNDS = 2, CHAIN = ROUNDS * ELEMENTS };
enum { OUTPUT_BYTES = ELEMENTS * FE_BYTES, FRESH_BYTES = 2 * OUTPUT_BYTES, CARRIED_BYTES = 0 };

static _Alignas(64) fe_lanes x[VECTORS], y[VECTORS], uncarried[VECTORS];

/* Ignores bit 255 of each element. */
static void decode_vector(fe_lanes *r, const uint8_t *bytes) {
    fe elements[LANES];
    for (int lane = 0; lane < LANES; lane++)
        fe_decode_var(&elements[lane], bytes + lane * FE_BYTES);
    lanes_from_elements(r, elements);
}

static bool chain_load(const uint8_t *input) {
    for (int i = 0; i < VECTORS; i++) {
        decode_vector(&x[i], input + i * LANES * FE_BYTES);
        decode_vector(&y[i], input + i * LANES * FE_BYTES + OUTPUT_BYTES);
        if (OPERATION == CARRY)
            lanes_mul_uncarried(&uncarried[i], &x[i], &y[i]);
    }
    return true;
}

CB_INLINE void chain_step(void) {
    UNROLLED for (int call = 0; call < ROUNDS * VECTORS; call++) {
        const int i = call % VECTORS;
        if (OPERATION == MUL)
            lanes_mul_uncarried(&uncarried[i], &x[i], &y[i]);
        else if (OPERATION == CARRY)
            lanes_carry(&x[i], &uncarried[i]);
        else
            lanes_mul(&x[i], &x[i], &y[i]);
    }
}

static void chain_store(uint8_t *output) {
    for (int i = 0; i < ELEMENTS; i++) {
        fe_lanes result = x[i / LANES];
        if (OPERATION == MUL)
            lanes_carry(&result, &uncarried[i / LANES]);
        fe element;
        element_from_lane(&element, &result, i % LANES);
        fe_encode(output + i * FE_BYTES, &element);
    }
}

CHAIN_KERNEL();

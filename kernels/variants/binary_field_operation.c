/* A chain of one field operation, each on the result of the last (Taverne et al., table 2). */
#if CURVE_BITS == 233
#include "field/binary/gf233.h"
#elif CURVE_BITS == 251
#include "field/binary/gf251.h"
#else
#include "field/binary/gf409.h"
#endif
#include "harness/chain.h"

enum { MUL, SQR, SQRT, HALF_TRACE, MULTI_SQR, INVERT };
enum { FRESH_BYTES = 2 * FE_BYTES, CARRIED_BYTES = 0, OUTPUT_BYTES = FE_BYTES };
enum { CHAIN = OPERATION == INVERT ? 1 : 16, MULTI_SQUARINGS = FE_BITS / 2 };

static fe latest, earlier;
static multi_sqr_table table;

static const char *start_tables(void) {
    fe_start();
    if (OPERATION == HALF_TRACE)
        fe_half_trace_start();
    if (OPERATION == MULTI_SQR)
        fe_multi_sqr_start(&table, MULTI_SQUARINGS);
    return NULL;
}

static bool chain_load(const uint8_t *input) {
    fe_decode_any_var(&latest, input);
    fe_decode_any_var(&earlier, input + FE_BYTES);
    return true;
}

/* Most of these operations have short cycles. An integer addition to the lowest word leaves them.
 */
CB_INLINE void stir(fe *a) {
    a->digit[0] = _mm_add_epi64(a->digit[0], digit_of(0x9e3779b97f4a7c15, 0));
}

CB_INLINE void chain_step(void) {
    fe a = latest, b = earlier;
    /* A product takes the last two results, so that no work on an operand can be done just once. */
    for (int i = 0; OPERATION == MUL && i < CHAIN; i += 2) {
        fe_mul(&b, &b, &a);
        fe_mul(&a, &a, &b);
    }
    for (int i = 0; OPERATION != MUL && i < CHAIN; i++) {
        if (OPERATION == SQR)
            fe_sqr(&a, &a);
        else if (OPERATION == SQRT)
            fe_sqrt(&a, &a);
        else if (OPERATION == HALF_TRACE)
            fe_half_trace_var(&a, &a);
        else if (OPERATION == MULTI_SQR)
            fe_multi_sqr_var(&a, &a, &table);
        else
            fe_invert_var(&a, &a);
    }
    stir(&a);
    latest = a;
    if (OPERATION == MUL) {
        stir(&b);
        earlier = b;
    }
}

static void chain_store(uint8_t *output) {
    fe_encode_var(output, &latest);
}

CHAIN_KERNEL(.start = start_tables);

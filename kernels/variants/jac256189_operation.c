/* A chain of Jacobian doublings, or with WITH_ADDITION of P = 2 P + 3 P0 (Longa and Gebotys,
 * tables 4 and 7). The input is a Z coordinate and P0; the output is affine. */
#define FE_OUT_OF_LINE
#include "field/fp256189/comba.h"
#include "curve/jac256189.h"

#ifndef DOUBLINGS_PER_CALL
#define DOUBLINGS_PER_CALL 1
#endif
#include "curve/encoding.h"
#include "harness/chain.h"

enum { FRESH_BYTES = FE_BYTES, CARRIED_BYTES = POINT_BYTES, OUTPUT_BYTES = POINT_BYTES, CHAIN = 4 };

static projective sum;
static cached table[2];

static bool chain_load(const uint8_t *input) {
    affine start;
    if (!affine_decode_var(&start, input + FE_BYTES) || affine_is_identity_var(&start))
        return false;
    odd_multiples_var(table, 2, &start, &sum, 0);
    fe_decode_any_var(&sum.z, input);
    if (fe_equal_var(&sum.z, &FE_ZERO))
        sum.z = FE_ONE;
    fe_sqr(&sum.zz, &sum.z);
    fe_mul(&sum.x, &sum.x, &sum.zz);
    fe_mul(&sum.y, &sum.y, &sum.zz);
    fe_mul(&sum.y, &sum.y, &sum.z);
    return true;
}

CB_INLINE void chain_step(void) {
    for (int i = 0; i < CHAIN; i += DOUBLINGS_PER_CALL) {
#ifdef WITH_ADDITION
        point_double_add(&sum, &table[1]);
#else
        point_double(&sum, DOUBLINGS_PER_CALL);
#endif
    }
}

static void chain_store(uint8_t *output) {
    affine result;
    affine_from_projective_var(&result, &sum);
    affine_encode_var(output, &result);
}

CHAIN_KERNEL();

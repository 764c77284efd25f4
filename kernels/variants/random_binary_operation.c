/* A chain of one point operation (Taverne et al., table 3). The input is a Z coordinate and a point
 * P; the chain starts from 2 P, or P / 2 for halving, and additions add P. The output is affine. */
#include "curve/random_binary.h"
#include "formula/lopez_dahab_windows.h"
#include "curve/encoding.h"
#include "harness/chain.h"

enum { FRESH_BYTES = FE_BYTES, CARRIED_BYTES = POINT_BYTES, OUTPUT_BYTES = POINT_BYTES, CHAIN = 8 };
enum { DOUBLE, ADD_KIM_KIM, ADD_MIXED, ADD, HALVE };

static affine point;
static projective scaled, sum;
static lambda_affine half;

static const char *start_tables(void) {
    fe_start();
    if (OPERATION == HALVE)
        fe_half_trace_start();
    return NULL;
}

static bool chain_load(const uint8_t *input) {
    affine given;
    if (!affine_decode_var(&given, input + FE_BYTES) || affine_is_identity_var(&given))
        return false;
    point = given;
    fe_decode_any_var(&scaled.z, input);
    if (fe_is_zero(&scaled.z))
        scaled.z = FE_ONE;
    fe_mul(&scaled.x, &point.x, &scaled.z);
    fe_sqr(&scaled.y, &scaled.z);
    fe_mul(&scaled.y, &scaled.y, &point.y);
    sum = scaled;
    point_double(&sum);
    if (OPERATION == HALVE)
        point_halve_affine_var(&half, &point);
    return true;
}

CB_INLINE void chain_step(void) {
    for (int i = 0; i < CHAIN; i++) {
        if (OPERATION == DOUBLE)
            point_double(&sum);
        else if (OPERATION == ADD_KIM_KIM)
            point_add_mixed_var(&sum, &point);
        else if (OPERATION == ADD_MIXED)
            point_add_mixed_lopez_dahab_var(&sum, &point);
        else if (OPERATION == ADD)
            point_add_var(&sum, &scaled);
        else
            point_halve_var(&half, 1);
    }
}

static void chain_store(uint8_t *output) {
    affine result;
    if (OPERATION == HALVE)
        affine_from_lambda(&result, &half);
    else
        affine_from_projective_var(&result, &sum);
    affine_encode_var(output, &result);
}

CHAIN_KERNEL(.start = start_tables);

/* Sprenkels, algorithm 6.2: bytes to bytes, with the point's validation. The catalogue sets WINDOW,
 * and picks the field and the formulas. */
#include <string.h>

#include "curve/curve13318.h"

#if defined(WITH_DOUBLES)
#include "field/fp25519/doubles.h"
#include "formula/complete_four_way.h"
#elif defined(WITH_AVX2)
#include "field/fp25519/radix25.h"
#include "formula/complete_four_way.h"
#elif defined(WITH_JACOBIAN)
#include "formula/jacobian_radix51.h"
#else
#include "formula/complete_radix51.h"
#endif
#include "method/scalarmult_kernel.h"
#include "method/signed_window.h"

static uint64_t loaded_scalar[SCALAR_WORDS];
static uint8_t loaded_point[POINT_BYTES], product[POINT_BYTES];
static bool succeeded;

static bool load(size_t lane, const uint8_t *input) {
    (void)lane;
    scalar_decode(loaded_scalar, input);
    memcpy(loaded_point, input + SCALAR_BYTES, POINT_BYTES);
    return true;
}

CB_OUT_OF_LINE bool multiply_encoded(void) {
    affine base, result;
    point sum;
    if (!affine_decode_var(&base, loaded_point))
        return false;
    point_multiply(&sum, loaded_scalar, &base);
    affine_from_point(&result, &sum);
    affine_encode(product, &result);
    return true;
}

static void run(size_t repeats) {
    (void)repeats;
#ifdef WITH_DOUBLES
    const uint32_t callers_state = arithmetic_begin();
    succeeded = multiply_encoded();
    succeeded &= arithmetic_end(callers_state);
#else
    succeeded = multiply_encoded();
#endif
}

static bool store(size_t lane, uint8_t *output) {
    (void)lane;
    memcpy(output, product, POINT_BYTES);
    return succeeded;
}

SCALARMULT_DESCRIPTOR();

/* The descriptor of an implementation of crypto_scalarmult. Include its crypto_scalarmult.h first,
 * and define:
 *
 *   REVERSES   1 if its scalar and coordinates are little-endian where the curve's are big-endian
 *   IS_X25519  1 if so
 */
#pragma once

#include <string.h>

#include "harness/kernel.h"
#include "supercop/adapters/byte_order.h"

enum { SCALAR_BYTES = crypto_scalarmult_SCALARBYTES, POINT_BYTES = crypto_scalarmult_BYTES };

static _Alignas(64) uint8_t scalar[SCALAR_BYTES], point[POINT_BYTES], product[POINT_BYTES];
static int status;

static bool load(size_t lane, const uint8_t *input) {
    (void)lane;
    convert(scalar, input, SCALAR_BYTES);
    convert_point(point, input + SCALAR_BYTES, POINT_BYTES);
    return true;
}

static void run(size_t repeats) {
    (void)repeats;
    status = crypto_scalarmult(product, scalar, point);
}

static bool store(size_t lane, uint8_t *output) {
    (void)lane;
    /* X25519 refuses nothing, but some report its all-zero result as a failure. */
    if (IS_X25519 && status != 0)
        memset(product, 0, POINT_BYTES);
    convert_point(output, product, POINT_BYTES);
    return IS_X25519 || status == 0;
}

const cb_kernel cb_this_kernel = {
    .fresh_bytes = SCALAR_BYTES,
    .carried_bytes = POINT_BYTES,
    .output_bytes = POINT_BYTES,
    .load = load,
    .run = run,
    .store = store,
};

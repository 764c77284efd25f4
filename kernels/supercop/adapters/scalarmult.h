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

static struct {
    _Alignas(64) uint8_t scalar[SCALAR_BYTES];
    _Alignas(64) uint8_t point[POINT_BYTES];
    _Alignas(64) uint8_t product[POINT_BYTES];
    uint8_t after_product[CB_GUARD_BYTES];
    int status;
} cb_values;

static bool cb_load(size_t lane, const uint8_t *input) {
    (void)lane;
    convert(cb_values.scalar, input, SCALAR_BYTES);
    convert_point(cb_values.point, input + SCALAR_BYTES, POINT_BYTES);
    cb_set_guard(cb_values.after_product);
    return true;
}

static void cb_run(size_t repeats) {
    (void)repeats;
    cb_values.status = crypto_scalarmult(cb_values.product, cb_values.scalar, cb_values.point);
}

static bool cb_store(size_t lane, uint8_t *output) {
    (void)lane;
    cb_check_guard(cb_values.after_product, POINT_BYTES);
    /* X25519 refuses nothing, but some report its all-zero result as a failure. */
    if (IS_X25519 && cb_values.status != 0)
        memset(cb_values.product, 0, POINT_BYTES);
    convert_point(output, cb_values.product, POINT_BYTES);
    return IS_X25519 || cb_values.status == 0;
}

const cb_kernel cb_this_kernel = {
    .fresh_bytes = SCALAR_BYTES,
    .carried_bytes = POINT_BYTES,
    .output_bytes = POINT_BYTES,
    .load = cb_load,
    .run = cb_run,
    .store = cb_store,
};

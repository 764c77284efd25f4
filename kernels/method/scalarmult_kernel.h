/* The descriptor of a scalar multiplication. The arguments after the named ones are further fields
 * of it, such as `.start = prepare`. */
#pragma once

#include "curve/order.h"
#include "field/integers/words.h"
#include "harness/kernel.h"

CB_INLINE void scalar_reduce_var(uint64_t *scalar) {
    words_reduce_var(scalar, CURVE_ORDER, sizeof CURVE_ORDER / sizeof *CURVE_ORDER);
}

/* For a variant with its own `load`, `run` and `store`. */
#define SCALARMULT_DESCRIPTOR(...)                                                                 \
    const cb_kernel cb_this_kernel = {.fresh_bytes = SCALAR_BYTES,                                 \
                                      .carried_bytes = POINT_BYTES,                                \
                                      .output_bytes = POINT_BYTES,                                 \
                                      .load = load,                                                \
                                      .run = run,                                                  \
                                      .store = store,                                              \
                                      __VA_ARGS__}

/* Times `multiply(product, scalar, point)` on the curve's affine points. Decoding the point and
 * `reduce(scalar)` are not timed. */
#define SCALARMULT_KERNEL(multiply, reduce, ...)                                                   \
    static uint64_t loaded_scalar[SCALAR_WORDS];                                                   \
    static affine loaded_point, product;                                                           \
                                                                                                   \
    static bool load(size_t lane, const uint8_t *input) {                                          \
        (void)lane;                                                                                \
        affine point;                                                                              \
        if (!affine_decode_var(&point, input + SCALAR_BYTES))                                      \
            return false;                                                                          \
        loaded_point = point;                                                                      \
        words_from_bytes(loaded_scalar, input, SCALAR_BYTES);                                      \
        reduce(loaded_scalar);                                                                     \
        return true;                                                                               \
    }                                                                                              \
                                                                                                   \
    static void run(size_t repeats) {                                                              \
        (void)repeats;                                                                             \
        multiply(&product, loaded_scalar, &loaded_point);                                          \
    }                                                                                              \
                                                                                                   \
    static bool store(size_t lane, uint8_t *output) {                                              \
        (void)lane;                                                                                \
        affine_encode_var(output, &product);                                                       \
        return true;                                                                               \
    }                                                                                              \
                                                                                                   \
    SCALARMULT_DESCRIPTOR(__VA_ARGS__)

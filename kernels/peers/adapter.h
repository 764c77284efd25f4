/* The descriptor of a peer that multiplies affine points. An adapter defines the four functions
 * declared here. Most libraries refuse a zero scalar and the identity, so those two inputs, which
 * are never timed, are answered here. */
#pragma once

#include <string.h>

#include "method/scalarmult_kernel.h"
#include "peers/curves.h"

static const char *library_start(void);
/* The scalar is big-endian and in [1, order). The point is x || y and has not been validated. */
static bool library_load(size_t lane, const uint8_t *scalar, const uint8_t *point);
static void library_multiply(void);
static bool library_store(size_t lane, uint8_t *point);

#ifdef CURVE_EDWARDS25519
static const uint8_t IDENTITY[POINT_BYTES] = {[POINT_BYTES - 1] = 1};
#else
static const uint8_t IDENTITY[POINT_BYTES] = {0};
#endif

static bool gives_identity[CB_BATCH];
static bool has_operands;

__attribute__((unused)) static void reverse_bytes(uint8_t *r, const uint8_t *a, size_t count) {
    for (size_t i = 0; i < count; i++)
        r[i] = a[count - 1 - i];
}

static bool load(size_t lane, const uint8_t *input) {
    const uint8_t *point = input + SCALAR_BYTES;
    if (memcmp(point, IDENTITY, POINT_BYTES) == 0) {
        gives_identity[lane] = true;
        return true;
    }
    uint64_t words[SCALAR_WORDS];
    uint8_t scalar[SCALAR_BYTES];
    words_from_bytes(words, input, SCALAR_BYTES);
    words_reduce_var(words, CURVE_ORDER, SCALAR_WORDS);
    const bool is_zero = words_are_zero(words, SCALAR_WORDS);
    words[0] |= is_zero;
    words_to_bytes(scalar, words, SCALAR_BYTES);
    if (!library_load(lane, scalar, point))
        return false;
    gives_identity[lane] = is_zero;
    has_operands = true;
    return true;
}

static void run(size_t repeats) {
    (void)repeats;
    if (has_operands)
        library_multiply();
}

static bool store(size_t lane, uint8_t *output) {
    memcpy(output, IDENTITY, POINT_BYTES);
    return gives_identity[lane] || library_store(lane, output);
}

SCALARMULT_DESCRIPTOR(.start = library_start);

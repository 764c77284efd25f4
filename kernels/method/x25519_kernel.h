/* The descriptor for CB_BATCH X25519s. The includer defines the functions declared here.
 */
#pragma once

#include <string.h>

#include "field/common.h"
#include "harness/kernel.h"

enum { X25519_BYTES = 32, X25519_WORDS = 4 };

#ifdef X25519_OF_LIBRARY
typedef uint8_t x25519_value[X25519_BYTES];
static const char *library_start(void);
#else
typedef uint64_t x25519_value[X25519_WORDS];
#endif

static x25519_value scalars[CB_BATCH], points[CB_BATCH], products[CB_BATCH];

static void multiply_all(void);

/* Bits 254 to 0 are the clamped scalar's. */
CB_INLINE void clamp(uint64_t r[X25519_WORDS], const uint64_t scalar[X25519_WORDS]) {
    memcpy(r, scalar, X25519_BYTES);
    r[0] &= ~(uint64_t)7;
    r[3] |= (uint64_t)1 << 62;
}

static bool load(size_t lane, const uint8_t *input) {
    memcpy(scalars[lane], input, X25519_BYTES);
    memcpy(points[lane], input + X25519_BYTES, X25519_BYTES);
#ifdef X25519_OF_LIBRARY
    /* Libraries report the all-zero result as a failure, and may leave the product unwritten. */
    memset(products[lane], 0, X25519_BYTES);
#endif
    return true;
}

static void run(size_t repeats) {
    (void)repeats;
    multiply_all();
}

static bool store(size_t lane, uint8_t *output) {
    memcpy(output, products[lane], X25519_BYTES);
    return true;
}

const cb_kernel cb_this_kernel = {
    .fresh_bytes = X25519_BYTES,
    .carried_bytes = X25519_BYTES,
    .output_bytes = X25519_BYTES,
#ifdef X25519_OF_LIBRARY
    .start = library_start,
#endif
    .load = load,
    .run = run,
    .store = store,
};

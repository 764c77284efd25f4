/* The descriptor of a peer whose X25519 is one call on byte strings. An adapter defines the two
 * functions declared here. */
#pragma once

#include <string.h>

#include "harness/kernel.h"

enum { BYTES = 32 };

static uint8_t scalars[CB_BATCH][BYTES], points[CB_BATCH][BYTES], products[CB_BATCH][BYTES];

static const char *library_start(void);
/* Libraries report X25519's all-zero result as a failure, and may leave the product unwritten. */
static void library_multiply(void);

static bool load(size_t lane, const uint8_t *input) {
    memcpy(scalars[lane], input, BYTES);
    memcpy(points[lane], input + BYTES, BYTES);
    memset(products[lane], 0, BYTES);
    return true;
}

static void run(size_t repeats) {
    (void)repeats;
    library_multiply();
}

static bool store(size_t lane, uint8_t *output) {
    memcpy(output, products[lane], BYTES);
    return true;
}

const cb_kernel cb_this_kernel = {
    .fresh_bytes = BYTES,
    .carried_bytes = BYTES,
    .output_bytes = BYTES,
    .start = library_start,
    .load = load,
    .run = run,
    .store = store,
};

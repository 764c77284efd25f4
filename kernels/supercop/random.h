#pragma once

#include <stdint.h>

#include "supercop/include/randombytes.h"

/* From here on, randombytes gives these 32 bytes and then a stream that they decide. So does rand.
 */
void cb_random_from(const uint8_t *seed);

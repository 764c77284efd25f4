/* SEC 1's uncompressed points: one byte of format, then x || y. */
#pragma once

#include "peers/adapter.h"

enum { SEC1_BYTES = 1 + POINT_BYTES, SEC1_UNCOMPRESSED = 4 };

static void sec1_encode(uint8_t *r, const uint8_t *point) {
    r[0] = SEC1_UNCOMPRESSED;
    memcpy(r + 1, point, POINT_BYTES);
}

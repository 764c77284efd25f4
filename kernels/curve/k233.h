/* NIST K-233: y^2 + x y = x^3 + 1. */
#pragma once

#define CURVE_K233 1
#include "curve/order.h"
#include "field/binary/gf233.h"
#include "formula/koblitz.h"

enum { SCALAR_BYTES = 29, SCALAR_WORDS = 4, RING_WORDS = 3 };

/* See method/tnaf_reduce.h. */
static const uint64_t DELTA[2][RING_WORDS] = {{0xda32c0f4ba75bb3b, 0x325402dcb0ed1, 0x0},
                                              {0x16aa143ccb36bee6, 0x882d72d7ae36e, 0x0}};
static const uint64_t MINUS_DELTA_INVERSE[2][RING_WORDS + 1] = {
    {0x53a2869b8e3d2a1, 0x9021820755720891, 0x2dff5fa93878eea6, 0xabb},
    {0x39da825e09899e5e, 0x79966d7dcb1ecea9, 0xae5af5c6dc2d5428, 0x1105}};

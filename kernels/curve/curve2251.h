/* CURVE2251: y^2 + x y = x^3 + z^13 + z^9 + z^8 + z^7 + z^2 + z + 1. */
#pragma once

#include "field/binary/gf251.h"

enum { SCALAR_BYTES = 32, SCALAR_WORDS = 4, ORDER_BITS = 249 };

static const uint64_t CURVE_ORDER[SCALAR_WORDS] = {0xbef3b9abb767e1, 0xf3e3aa131a2e1a82,
                                                   0xffffffffffffffff, 0x1ffffffffffffff};

#define CURVE_A 0
static const fe CURVE_COEFFICIENT = {{{0x2387, 0}}};

#include "formula/binary_affine.h"

#include "curve/encoding.h"

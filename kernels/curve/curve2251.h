/* CURVE2251: y^2 + x y = x^3 + z^13 + z^9 + z^8 + z^7 + z^2 + z + 1. */
#pragma once

#define CURVE_2251 1
#define CURVE_A 0
#include "curve/order.h"
#include "field/binary/gf251.h"
#include "formula/binary_affine.h"

enum { SCALAR_BYTES = 32, SCALAR_WORDS = 4, ORDER_BITS = 249 };

static const fe CURVE_COEFFICIENT = {{{0x2387, 0}}};

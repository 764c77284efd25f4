/* NIST B-233: y^2 + x y = x^3 + x^2 + b. */
#pragma once

#define CURVE_B233 1
#define CURVE_A 1
#include "curve/order.h"
#include "field/binary/gf233.h"
#include "formula/binary_affine.h"

/* The order is 2^(ORDER_BITS - 1) plus a number of ORDER_TAIL_WORDS words. */
enum { SCALAR_BYTES = 30, SCALAR_WORDS = 4, ORDER_BITS = 233, ORDER_TAIL_WORDS = 2 };

static const fe CURVE_COEFFICIENT = {{{(long long)0x81fe115f7d8f90ad, 0x213b333b20e9ce42},
                                      {0x332c7f8c0923bb58, 0x00000066647ede6c}}};

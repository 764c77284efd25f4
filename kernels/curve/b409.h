/* NIST B-409: y^2 + x y = x^3 + x^2 + b. */
#pragma once

#define CURVE_B409 1
#define CURVE_A 1
#include "curve/order.h"
#include "field/binary/gf409.h"
#include "formula/binary_affine.h"

/* The order is 2^(ORDER_BITS - 1) plus a number of ORDER_TAIL_WORDS words. */
enum { SCALAR_BYTES = 52, SCALAR_WORDS = 7, ORDER_BITS = 409, ORDER_TAIL_WORDS = 4 };

static const fe CURVE_COEFFICIENT = {
    {{0x4f50ae317b13545f, 0x72822f6cd57a55aa},
     {(long long)0xd6ac27c8a9a197b2, (long long)0xf1f3dd674761fa99},
     {0x3b7b476b7fd6422e, (long long)0xc8ee9feb5c4b9a75},
     {0x000000000021a5c2, 0x0000000000000000}}};

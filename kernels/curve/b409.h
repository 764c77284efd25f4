/* NIST B-409: y^2 + x y = x^3 + x^2 + b. */
#pragma once

#include "field/binary/gf409.h"

/* The order is 2^(ORDER_BITS - 1) plus a number of ORDER_TAIL_WORDS words. */
enum { SCALAR_BYTES = 52, SCALAR_WORDS = 7, ORDER_BITS = 409, ORDER_TAIL_WORDS = 4 };

#define CURVE_A 1
static const uint64_t CURVE_ORDER[SCALAR_WORDS] = {
    0x8164cd37d9a21173, 0x5fa47c3c9e052f83, 0xaad6a612f33307be, 0x00000000000001e2,
    0x0000000000000000, 0x0000000000000000, 0x0000000001000000};
static const fe CURVE_COEFFICIENT = {
    {{0x4f50ae317b13545f, 0x72822f6cd57a55aa},
     {(long long)0xd6ac27c8a9a197b2, (long long)0xf1f3dd674761fa99},
     {0x3b7b476b7fd6422e, (long long)0xc8ee9feb5c4b9a75},
     {0x000000000021a5c2, 0x0000000000000000}}};

#include "formula/binary_affine.h"
#include "curve/encoding.h"

/* y^2 = x^3 - 3 x + b modulo 2^256 - 189. */
#pragma once

#define CURVE_JAC256189 1
#include "curve/order.h"
#include "formula/jacobian_table.h"

enum { SCALAR_BYTES = 32, SCALAR_WORDS = 4 };

static const fe CURVE_COEFFICIENT = {
    .word = {0x8d91b1b3e0237064, 0x83dca6cc84df53ec, 0xe88e9328e96273c4, 0xfd63c3319814da55}};

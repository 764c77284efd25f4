/* -x^2 + y^2 = 1 + 358 x^2 y^2 modulo 2^256 - 189. */
#pragma once

#define CURVE_TED256189 1
#include "curve/order.h"
#include "formula/edwards_untwisted.h"

enum { SCALAR_BYTES = 32, SCALAR_WORDS = 4 };

static const fe CURVE_COEFFICIENT = {.word = {358}};

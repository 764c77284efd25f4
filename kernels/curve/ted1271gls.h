/* -mu x^2 + y^2 = 1 + 109 mu x^2 y^2 with mu = 2 + i, and its endomorphism psi. */
#pragma once

#define CURVE_TED1271GLS 1
#include "curve/order.h"
#include "field/fp1271/quadratic.h"

/* The table holds the odd multiples of P up to this one. */
#ifndef LARGEST_DIGIT
#define LARGEST_DIGIT 15
#endif
enum { SCALAR_BYTES = 32, SCALAR_WORDS = 4, ODD_MULTIPLES = (LARGEST_DIGIT + 1) / 2 };

static const fe CURVE_COEFFICIENT = {.word = {0xda, 0x0, 0x6d, 0x0}};

/* psi(x, y) = (PSI_X conj(x), conj(y)). */
static const fe PSI_X = {
    .word = {0x96a54b277c21f476, 0x260cf396b12ccde7, 0x2d4a964ef843e8ec, 0x4c19e72d62599bcf}};

/* u P + v psi(P) is the identity. The quotients are 2^256 u / order and 2^256 |v| / order. */
static const uint128 BASIS_U = (uint128)0x3fffffffffffffff << 64 | 0xffffffffffffffff,
                     BASIS_V = 0x62d2cf00a287a526;
enum { BASIS_V_SIGN = 1 };
static const uint64_t BASIS_U_OVER_ORDER[3] = {0x6, 0x0, 0x4};
static const uint64_t BASIS_V_OVER_ORDER[3] = {0x2d2cf00a287a5260, 0x6, 0x0};

/* y^2 = x^3 - 3 mu^2 x + 44 mu^3 with mu = 2 + i, and its endomorphism psi. */
#pragma once

#define CURVE_JAC1271GLS 1
#include "curve/order.h"
#include "field/fp1271/quadratic.h"

/* The table holds P to 13 P. */
enum { SCALAR_BYTES = 32, SCALAR_WORDS = 4, ODD_MULTIPLES = 7 };

static const fe CURVE_COEFFICIENT = {.word = {0x58, 0x0, 0x1e4, 0x0}};

/* psi(x, y) = (PSI_X conj(x), PSI_Y conj(y)). */
static const fe PSI_X = {
    .word = {0x999999999999999a, 0x1999999999999999, 0xcccccccccccccccd, 0x4ccccccccccccccc}};
static const fe PSI_Y = {
    .word = {0x1afac10f88821962, 0x12b04e814703d49c, 0x6f755142fe73fb62, 0x426b94a2ad451f29}};

/* u P + v psi(P) is the identity. The quotients are 2^256 u / order and 2^256 |v| / order. */
static const uint128 BASIS_U = (uint128)0x7fffffffffffffff << 64 | 0xfffffffffffffffe,
                     BASIS_V = 0x3204f5ae088c39a7;
enum { BASIS_V_SIGN = -1 };
static const uint64_t BASIS_U_OVER_ORDER[3] = {0x8, 0x0, 0x2};
static const uint64_t BASIS_V_OVER_ORDER[3] = {0xc813d6b82230e69c, 0x0, 0x0};

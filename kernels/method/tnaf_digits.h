/* The digits of a tau-adic NAF of width WINDOW: alpha_u is the element of least norm that is
 * congruent to u modulo tau^WINDOW, and alpha_1 = 1. Each is one addition away from earlier ones,
 * and this one list gives the recoding, the precomputation and the postcomputation. */
#pragma once

#include "field/common.h"

CB_NEEDS(WINDOW, "the window's width in bits");

enum { ALPHAS = 1 << (WINDOW - 2) };

/* alpha_u = sign tau^power alpha_base + other_sign alpha_other. */
typedef struct {
    int u, sign, power, base, other_sign, other;
} alpha_rule;

/* Neighbours that differ only in their signs share a denominator. */
static const alpha_rule ALPHA_RULES[ALPHAS - 1] = {
#if WINDOW == 3
    {3, 1, 1, 1, 1, 1},
#elif WINDOW == 4 || WINDOW == 5
    {3, 1, 2, 1, -1, 1},
    {5, -1, 1, 1, -1, 1},
    {7, -1, 1, 1, 1, 1},
#else
#error "needs WINDOW, from 3 to 5"
#endif
#if WINDOW == 5
    {9, 1, 3, 5, 1, 1}, {11, -1, 2, 5, -1, 1}, {13, -1, 2, 5, 1, 1}, {15, 1, 2, 5, -1, 5},
#endif
};

/* This many rules use alpha_1 alone. */
enum { FIRST_RULES = WINDOW == 3 ? 1 : 3 };

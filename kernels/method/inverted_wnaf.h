/* Double-and-add on a NAF of width WINDOW in inverted coordinates (Negre and Robert, Algorithm 1).
 * Variable time.
 *
 * For a scalar from 1 to the order less 1, no partial sum is a multiple of the order, so the
 * identity never turns up. */
#pragma once

#include "curve/edwards25519_inverted.h"
#include "curve/encoding.h"
#include "method/wnaf_recode.h"

CB_NEEDS(WINDOW, "the window's width in bits");

enum { ODD_MULTIPLES = 1 << (WINDOW - 2), MOST_DIGITS = 64 * SCALAR_WORDS / WINDOW + 1 };

/* entry[ODD_MULTIPLES + (d >> 1)] is d p, so that the sign of a digit costs no branch. */
typedef struct {
    normalised entry[2 * ODD_MULTIPLES];
} signed_table;

static void table_add_negatives(signed_table *table) {
    normalised *middle = table->entry + ODD_MULTIPLES;
    for (int i = 0; i < ODD_MULTIPLES; i++) {
        fe_negate(&middle[-1 - i].x, &middle[i].x);
        middle[-1 - i].y = middle[i].y;
    }
}

static inline void table_from_affine_var(signed_table *table, const affine *p) {
    inverted odd[ODD_MULTIPLES];
    inverted_from_affine(&odd[0], p);
    inverted twice = odd[0];
    inverted_double(&twice, ODD_MULTIPLES > 1);
    for (int i = 1; i < ODD_MULTIPLES; i++) {
        odd[i] = odd[i - 1];
        inverted_add(&odd[i], &twice);
    }
    normalise_var(table->entry + ODD_MULTIPLES, odd, ODD_MULTIPLES);
    table_add_negatives(table);
}

/* r = k p, for k that is not 0. */
static void double_and_add_var(inverted *r, const uint64_t k[SCALAR_WORDS],
                               const signed_table *table) {
    const normalised *middle = table->entry + ODD_MULTIPLES;
    wnaf_digit digits[MOST_DIGITS];
    size_t next = wnaf_recode_var(digits, k, SCALAR_WORDS, WINDOW) - 1;
    const normalised *top = &middle[digits[next].value >> 1];
    *r = (inverted){top->x, top->y, FE_ONE};
    for (; next > 0; next--) {
        inverted_double(r, digits[next].position - digits[next - 1].position);
        inverted_add_mixed(r, &middle[digits[next - 1].value >> 1]);
    }
    inverted_double(r, digits[0].position);
}

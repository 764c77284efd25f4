/* Scalar multiplication with signed digits of WINDOW bits, in constant time (Sprenkels, algorithm
 * 6.1).
 *
 * Incomplete formulas will do as well, if they handle the identity and the order exceeds
 * 2^SCALAR_BITS + 2^WINDOW. Each addition is of m P, with m a multiple of 2^WINDOW that is at most
 * 2^SCALAR_BITS, and d P, with |d| < 2^WINDOW. So m = +-d modulo the order only if both are 0. */
#pragma once

#include "method/signed_recode.h"

CB_NEEDS(point_look_up, "formulas with a constant-time look-up");

/* table = P, 2 P, 3 P and so on: even multiples by doubling, and odd ones by adding P. */
CB_OUT_OF_LINE void precompute(table_entry table[TABLE_SIZE], const point *p) {
    point multiples[TABLE_SIZE + 1];
    entry_from_point(&table[0], p);
    for (int i = 2; i <= TABLE_SIZE; i++) {
        if (i % 2)
            point_add(&multiples[i], &multiples[i - 1], p);
        else
            point_double(&multiples[i], i == 2 ? p : &multiples[i / 2]);
        entry_from_point(&table[i - 1], &multiples[i]);
    }
}

CB_INLINE void double_for_window(point *sum) {
#ifdef HAS_REPEATED_DOUBLING
    point_double_repeatedly(sum, sum, WINDOW);
#else
    for (int i = 0; i < WINDOW; i++)
        point_double(sum, sum);
#endif
}

CB_OUT_OF_LINE void point_multiply(point *r, const uint64_t *scalar, const affine *base) {
    signed_digit digits[TOP_DIGIT + 1];
    _Alignas(64) table_entry table[TABLE_SIZE];
    point term;
    recode(digits, scalar);
    point_from_affine_var(&term, base);
    precompute(table, &term);
    point_look_up(r, table, TOP_DIGIT_LIMIT, digits[TOP_DIGIT]);
    for (int i = TOP_DIGIT; i--;) {
        double_for_window(r);
        point_look_up(&term, table, TABLE_SIZE, digits[i]);
        point_add(r, r, &term);
    }
}

/* A twisted Edwards curve with signed windows in constant time, each point operation in four lanes.
 * The catalogue sets the curve and the field's back end. */
#define WINDOW 5

#include "formula/simd_edwards.h"
#include "curve/word_affine.h"
#include "method/signed_recode.h"
#include "method/scalarmult_kernel.h"

static void precompute(table_entry table[TABLE_SIZE], const affine *base) {
    point multiples[TABLE_SIZE + 1];
    point_from_affine(&multiples[1], base);
    for (int i = 1; i <= TABLE_SIZE; i++) {
        if (i % 2 == 0)
            point_double_repeatedly(&multiples[i], &multiples[i / 2], 1);
        else if (i > 1)
            point_add_or_subtract(&multiples[i], &multiples[i - 1], &table[0], 0);
        entry_from_point(&table[i - 1], &multiples[i]);
    }
}

CB_OUT_OF_LINE void scalar_multiply(affine *r, const uint64_t *scalar, const affine *base) {
    signed_digit digits[TOP_DIGIT + 1];
    table_entry table[TABLE_SIZE], term;
    point sum;
    recode(digits, scalar);
    precompute(table, base);
    VFE_FROM_WORDS(&sum, WORDS_ONE, WORDS_ZERO, WORDS_ONE, WORDS_ZERO);
    for (int i = TOP_DIGIT; i >= 0; i--) {
        vfe_look_up(&term, &identity_entry, table, TABLE_SIZE, digits[i].size);
        point_add_or_subtract(&sum, &sum, &term, digits[i].is_negative);
        point_double_repeatedly(&sum, &sum, i ? WINDOW : 0);
    }
    affine_from_point(r, &sum, vfe_invert_lane);
}

SCALARMULT_KERNEL(scalar_multiply, scalar_reduce, .start = formulas_start);

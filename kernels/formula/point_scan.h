/* Constant-time tables for formulas on single elements. */
#pragma once

#include "field/fp25519/radix51.h"
#include "formula/signed_digit.h"

CB_NEEDS(point, "a type aligned to 16 bytes, whose `y` has magnitude up to 8");
CB_NEEDS(POINT_IDENTITY, "the identity as a `point`");

typedef point table_entry;
typedef uint64_t point_part __attribute__((vector_size(16), may_alias));
enum { POINT_PARTS = sizeof(point) / sizeof(point_part) };

CB_INLINE void entry_from_point(table_entry *r, const point *p) {
    *r = *p;
}

/* All ones if a = b. Both are below 2^63. */
CB_INLINE uint64_t mask_if_equal(uint64_t a, uint64_t b) {
    return fe_opaque(-(((a ^ b) - 1) >> 63));
}

/* r = p if the mask is all ones. */
CB_INLINE void point_copy_if(point *r, const point *p, uint64_t mask) {
    point_part *to = (point_part *)r;
    for (int i = 0; i < POINT_PARTS; i++)
        to[i] ^= (to[i] ^ ((const point_part *)p)[i]) & mask;
}

/* r = digit P, reading all of table = P, 2 P, ..., count P. */
CB_OUT_OF_LINE void point_look_up(point *r, const table_entry *table, int count,
                                  signed_digit digit) {
    point_part found[POINT_PARTS] = {0};
    for (int multiple = 0; multiple <= count; multiple++) {
        const point *candidate = multiple ? &table[multiple - 1] : &POINT_IDENTITY;
        const uint64_t mask = mask_if_equal(multiple, digit.size);
#pragma GCC unroll 16
        for (int i = 0; i < POINT_PARTS; i++)
            found[i] |= ((const point_part *)candidate)[i] & mask;
    }
    for (int i = 0; i < POINT_PARTS; i++)
        ((point_part *)r)[i] = found[i];
    fe negated;
    fe_negate(&negated, &r->y);
    fe_swap_if(&r->y, &negated, -(fe_mask)digit.is_negative);
}

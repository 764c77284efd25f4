/* Products and squares. FE_COMB chooses the comb multiplier, and FE_BYTE_TABLES squares by look-up;
 * without them everything here is constant time. */
#pragma once

#include "field/binary/element.h"
#include "field/binary/shuffle.h"

#ifdef FE_COMB
#include "field/binary/comb.h"
#define polynomial_mul polynomial_mul_var
#elif FE_BITS > 256 && defined(__VPCLMULQDQ__)
#include "field/binary/vpclmul.h"
#else
#include "field/binary/clmul.h"
#endif

#ifdef FE_BYTE_TABLES
#include "field/binary/byte_tables.h"
#define polynomial_sqr polynomial_sqr_var
#define polynomial_split polynomial_split_var
#define FE_SQUARE CB_OUT_OF_LINE
#else
#define FE_SQUARE FE_OPERATION
#endif

/* Each field defines this. */
CB_INLINE void fe_reduce(fe *r, const fe_wide *wide);

FE_PRODUCT void fe_mul_wide(fe_wide *r, const fe *a, const fe *b) {
    polynomial_mul(r, a, b);
}

FE_SQUARE void fe_sqr_wide(fe_wide *r, const fe *a) {
    polynomial_sqr(r, a);
}

FE_PRODUCT void fe_mul(fe *r, const fe *a, const fe *b) {
    fe_wide product;
    polynomial_mul(&product, a, b);
    fe_reduce(r, &product);
}

/* r = a b + addend, with one reduction. */
FE_PRODUCT void fe_mul_add_wide(fe *r, const fe *a, const fe *b, const fe_wide *addend) {
    fe_wide product;
    polynomial_mul(&product, a, b);
    fe_wide_add(&product, &product, addend);
    fe_reduce(r, &product);
}

FE_SQUARE void fe_sqr(fe *r, const fe *a) {
    fe_wide square;
    polynomial_sqr(&square, a);
    fe_reduce(r, &square);
}

/* r = a^(2^count), by consecutive squarings. */
CB_OUT_OF_LINE void fe_sqr_n(fe *r, const fe *a, unsigned count) {
    fe power = *a;
    while (count--)
        fe_sqr(&power, &power);
    *r = power;
}

/* A curve of prime order with complete formulas and signed windows in constant time, on 64-bit
 * words. The catalogue sets the curve and the window. */
#include "formula/complete_mulx.h"
#include "curve/word_affine.h"

#ifdef CURVE_13318
/* The order is n = 2^255 + e with e < 2^128, so k or n - k is at most 2^254 + e. Its top digit
 * still fits the table: where bit 254 is set, the digits below carry nothing. That saves a window.
 */
#define SCALAR_BITS 254
#endif

#include "method/scalarmult_kernel.h"
#include "method/signed_window.h"

#ifdef CURVE_13318
/* Returns all ones if r is n - k. */
CB_INLINE uint64_t shorter_scalar(fe *r, const uint64_t *k) {
    quad order = {WORDS_OF_ORDER};
    const uint64_t is_long = -(k[3] >> 62);
    fe negated;
    fe_from_words(r, k);
    quad_sub(&order, r);
    quad_store(&negated, order);
    fe_copy_if(r, &negated, is_long);
    return is_long;
}
#endif

CB_OUT_OF_LINE void scalar_multiply(affine *r, const uint64_t *scalar, const affine *base) {
    point sum;
#ifdef CURVE_13318
    fe shorter;
    const uint64_t is_negated = shorter_scalar(&shorter, scalar);
    point_multiply(&sum, shorter.word, base);
    point_negate_if(&sum, is_negated);
#else
    point_multiply(&sum, scalar, base);
#endif
    affine_from_point(r, &sum);
}

SCALARMULT_KERNEL(scalar_multiply, scalar_reduce, .start = formulas_start);

/* A curve of prime order with complete additions and signed windows in constant time, each point
 * operation in eight lanes of AVX-512 IFMA or four of AVX2. The catalogue sets which, and the
 * curve. */
#ifndef WINDOW
#define WINDOW 5
#endif

#ifdef WITH_IFMA
#include "formula/simd_complete_ifma.h"
#else
#include "curve/simd_prime_order.h"
#endif
#include "curve/word_affine.h"
#include "method/signed_window.h"
#include "method/scalarmult_kernel.h"

CB_OUT_OF_LINE void scalar_multiply(affine *r, const uint64_t *scalar, const affine *base) {
    point sum;
    point_multiply(&sum, scalar, base);
    affine_from_point(r, &sum);
}

SCALARMULT_KERNEL(scalar_multiply, scalar_reduce, .start = formulas_start);

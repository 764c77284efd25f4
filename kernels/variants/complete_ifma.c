/* A curve of prime order with complete formulas and signed windows in constant time, each point
 * operation in eight lanes of AVX-512 IFMA. The catalogue sets the curve. */
#define WINDOW 5

#include "curve/vector_parameters.h"
#include "formula/complete_eight_way.h"
#include "curve/vector_affine.h"
#include "method/signed_window.h"

CB_OUT_OF_LINE void scalar_multiply(affine *r, const uint64_t *scalar, const affine *base) {
    point sum;
    point_multiply(&sum, scalar, base);
    affine_from_point(r, &sum);
}

#include "method/scalarmult_kernel.h"

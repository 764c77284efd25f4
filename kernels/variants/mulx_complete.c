/* A curve of prime order with complete formulas and signed windows in constant time, on 64-bit
 * words. The catalogue sets the curve and the window. */
#include "formula/mulx_complete.h"
#include "curve/vector_affine.h"
#include "method/signed_window.h"

CB_OUT_OF_LINE void scalar_multiply(affine *r, const uint64_t *scalar, const affine *base) {
    point sum;
    point_multiply(&sum, scalar, base);
    affine_from_point(r, &sum);
}

#include "method/scalarmult_kernel.h"

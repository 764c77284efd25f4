/* Double-and-add on B-233 or B-409, or with HALVE halve-and-add. */
#include "curve/random_binary.h"
#include "method/double_halve.h"
#include "method/scalarmult_kernel.h"

static void scalar_multiply(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (affine_is_identity(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    projective sum;
#ifdef HALVE
    uint64_t shifted[SCALAR_WORDS];
    scalar_shift(shifted, k, ORDER_BITS);
    halve_and_add(&sum, shifted, ORDER_BITS, p);
#else
    double_and_add(&sum, k, p);
#endif
    affine_from_projective(r, &sum);
}

SCALARMULT_KERNEL(scalar_multiply, scalar_reduce_var, .start = start_tables);

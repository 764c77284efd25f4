/* Double-and-add on B-233 or B-409, or with HALVE halve-and-add. */
#include "curve/random_binary.h"
#include "method/double_halve.h"
#include "method/scalarmult_kernel.h"

static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    projective sum;
#ifdef HALVE
    uint64_t shifted[SCALAR_WORDS];
    scalar_shift_var(shifted, k, ORDER_BITS);
    halve_and_add_var(&sum, shifted, ORDER_BITS, p);
#else
    double_and_add_var(&sum, k, p);
#endif
    affine_from_projective_var(r, &sum);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = start_tables);

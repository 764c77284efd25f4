#include "curve/edwards25519_inverted.h"
#include "method/inverted_wnaf.h"
#include "method/scalarmult_kernel.h"

static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (words_are_zero(k, SCALAR_WORDS) || affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    signed_table table;
    inverted sum;
    table_from_affine_var(&table, p);
    double_and_add_var(&sum, k, &table);
    affine_from_inverted_var(r, &sum);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = report_gmp);

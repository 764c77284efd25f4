/* Hankerson, Menezes and Vanstone's Algorithm 3.70. */
#include "curve/koblitz.h"
#include "method/tnaf.h"
#include "curve/encoding.h"
#include "method/scalarmult_kernel.h"

static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    wnaf_digit digits[TNAF_MOST_DIGITS];
    affine multiples[ALPHAS];
    tnaf_table table;
    projective sum;
    const size_t count = tnaf_recode_var(digits, k);
    precompute_var(multiples, p);
    table_from_multiples(&table, multiples);
    tau_and_add_var(&sum, digits, count, 0, &table);
    affine_from_projective_var(r, &sum);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = koblitz_start);

/* Hankerson, Menezes and Vanstone's Algorithm 3.70. */
#include "curve/koblitz.h"
#include "method/tnaf.h"
#include "curve/encoding.h"
#include "method/scalarmult_kernel.h"

static void scalar_multiply(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (affine_is_identity(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    wnaf_digit digits[TNAF_MOST_DIGITS];
    affine multiples[ALPHAS];
    tnaf_table table;
    projective sum;
    const size_t count = tnaf_recode(digits, k);
    precompute(multiples, p);
    table_from_multiples(&table, multiples);
    tau_and_add(&sum, digits, count, 0, &table);
    affine_from_projective(r, &sum);
}

SCALARMULT_KERNEL(scalar_multiply, scalar_reduce_var, .start = koblitz_start);

/* Taverne et al., Algorithm 3: tau^m is the identity map, so the high digits are summed from the
 * lowest up with square roots. */
#include "curve/koblitz.h"
#include "method/tnaf_parallel.h"
#include "method/scalarmult_kernel.h"

static void evaluate_high_var(projective *r, const wnaf_digit *digits, size_t count,
                              const tnaf_table *table) {
    *r = PROJECTIVE_IDENTITY;
    for (size_t i = 0; i < count; i++) {
        point_add_mixed_var(r, table_entry_var(table, digits[i]));
        const unsigned here = digits[i].position;
        const unsigned next = i + 1 < count ? digits[i + 1].position : FE_BITS;
        if (next >= here)
            point_inverse_frobenius(r, next - here);
        else /* an expansion may end above place m */
            point_frobenius(r, here - next);
    }
}

static void weigh_inverse_digit(void) {
    weigh_digit_by(point_inverse_frobenius);
}

static void balance_splits(void) {
    double cost[2];
    cb_weigh(cost, (void (*const[])(void)){weigh_digit, weigh_inverse_digit}, 2);
    parallel_report_split("split", FE_BITS * cost[1] / (cost[0] + cost[1]), LEAST_SPLIT,
                          MOST_SPLIT);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = koblitz_start,
                  .balance = balance_splits);

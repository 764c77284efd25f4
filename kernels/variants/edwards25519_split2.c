/* Negre and Robert, section 3.1: one thread computes k1 P, the other k2 P and SPLIT doublings. */
#include "curve/edwards25519_inverted.h"
#include "method/inverted_split.h"
#include "method/scalarmult_kernel.h"

static void multiply_var(part *own, unsigned doublings) {
    signed_table table;
    table_from_affine_var(&table, &own->point);
    double_and_add_var(&own->product, own->scalar, &table);
    inverted_double(&own->product, doublings);
}

static void multiply_low_var(void *low) {
    if (!((part *)low)->is_zero)
        multiply_var(low, 0);
}

static void multiply_high_var(part *high) {
    multiply_var(high, SPLIT);
}

static void settle_sign_var(part *high, const part *low) {
    (void)high, (void)low;
}

static void balance_splits(void) {
    double cost[2];
    cb_weigh(cost, (void (*const[])(void)){weigh_add_mixed, weigh_double}, 2);
    const double add = cost[0], doublings = (WINDOW + 1) * cost[1];
    parallel_report_split("split", ORDER_BITS * (add + doublings) / (2 * add + doublings),
                          LEAST_SPLIT, MOST_SPLIT);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = report_gmp,
                  .balance = balance_splits);

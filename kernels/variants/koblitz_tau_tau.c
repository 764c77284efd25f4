/* Taverne et al., section 4.2: k P = tau^SPLIT (k1 P) + k0 P, with tau^SPLIT from a table. */
#include "curve/koblitz.h"
#include "method/tnaf_parallel.h"
#include "method/scalarmult_kernel.h"

static multi_sqr_table split_table;

static const char *start(void) {
    fe_multi_sqr_start(&split_table, SPLIT);
    return koblitz_start();
}

static void move_to_split_var(projective *p) {
    fe_multi_sqr_var(&p->x, &p->x, &split_table);
    fe_multi_sqr_var(&p->y, &p->y, &split_table);
    fe_multi_sqr_var(&p->z, &p->z, &split_table);
}

static void evaluate_high_var(projective *r, const wnaf_digit *digits, size_t count,
                              const tnaf_table *table) {
    tau_and_add_var(r, digits, count, SPLIT, table);
    move_to_split_var(r);
}

static void weigh_move(void) {
    move_to_split_var(&weighed);
}

static void balance_splits(void) {
    double cost[2];
    cb_weigh(cost, (void (*const[])(void)){weigh_digit, weigh_move}, 2);
    parallel_report_split("split", (FE_BITS + (WINDOW + 1) * cost[1] / cost[0]) / 2, LEAST_SPLIT,
                          MOST_SPLIT);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = start,
                  .balance = balance_splits);

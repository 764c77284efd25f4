/* (Double, halve)-and-add on two threads. SPLIT is the number that each paper prints: the halved
 * bits in Taverne et al., and the doubled ones in Negre and Robert. */
#include "curve/random_binary.h"

#ifdef LAMBDA
enum { SPLIT_COUNTS_DOUBLINGS = true };
#else
enum { SPLIT_COUNTS_DOUBLINGS = false };
#endif
#define HALVINGS (SPLIT_COUNTS_DOUBLINGS ? ORDER_BITS - SPLIT : SPLIT)
#include "method/double_halve_threads.h"
#include "method/scalarmult_kernel.h"

static void balance_splits(void) {
    const bit_costs bit = weigh_bits();
    const double halvings = ORDER_BITS * bit.doubled / (bit.doubled + bit.halved);
    parallel_report_split("split", SPLIT_COUNTS_DOUBLINGS ? ORDER_BITS - halvings : halvings, 1,
                          ORDER_BITS - 1);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = start_tables,
                  .balance = balance_splits);

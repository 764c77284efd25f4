/* Negre and Robert, section 3.3. SPLIT is their s, the bits that the second thread halves, and
 * SECOND_SPLIT their s', the bits that are doubled. */
#include "curve/random_binary.h"

#define HALVINGS (ORDER_BITS - SECOND_SPLIT)
#define NEAR_HALVINGS SPLIT
#include "method/double_halve_threads.h"
#include "method/scalarmult_kernel.h"

static void balance_splits(void) {
    const bit_costs bit = weigh_bits();
    const double near = ORDER_BITS * bit.halved * bit.doubled /
                        ((bit.halved + bit.added) * bit.doubled + bit.halved * bit.halved);
    /* The two add up to less than ORDER_BITS. Rounding the second down keeps it so. */
    const double doubled = near * bit.halved / bit.doubled - 0.5;
    parallel_report_split("split", near, 1, ORDER_BITS - 1);
    parallel_report_split("second_split", doubled, 1, ORDER_BITS - 1);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = start_tables,
                  .balance = balance_splits);

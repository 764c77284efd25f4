/* What the binary fields share beyond products. Each field defines these first:
 *
 *   FE_CHAIN                      for binary_invert.h
 *   fe_trace_mask(a)              all ones if the trace is 1, else zero
 *   fe_join_root(r, even, odd)    r = even + sqrt(z) odd
 *   fe_root_start()               whatever that needs
 */
#pragma once

#include "field/binary/lookup.h"
#include "field/binary/half_trace.h"
#include "field/binary/invert.h"

FE_OPERATION void fe_sqrt(fe *r, const fe *a) {
    __m128i even[FE_DIGITS / 2], odd[FE_DIGITS / 2];
    polynomial_split(even, odd, a);
    fe_join_root(r, even, odd);
}

/* Call once, first. `fe_half_trace` needs `fe_half_trace_start` as well. */
CB_OUT_OF_LINE void fe_start(void) {
#ifdef FE_BYTE_TABLES
    byte_tables_start();
#endif
    fe_root_start();
    fe_invert_start();
}

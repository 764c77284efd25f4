/* A whole binary field, from FE_BITS, FE_CHAIN, `fe_reduce` and the functions declared here. */
#pragma once

#include "field/binary/lookup.h"
#include "field/binary/half_trace.h"
#include "field/binary/invert.h"

/* All ones if the trace is 1. */
CB_INLINE fe_mask fe_trace_mask(const fe *a);
/* r = even + sqrt(z) odd. `fe_root_start` prepares whatever that needs. */
CB_INLINE void fe_join_root(fe *r, const __m128i even[FE_DIGITS / 2],
                            const __m128i odd[FE_DIGITS / 2]);
static inline void fe_root_start(void);

FE_OPERATION void fe_sqrt(fe *r, const fe *a) {
    __m128i even[FE_DIGITS / 2], odd[FE_DIGITS / 2];
    polynomial_split(even, odd, a);
    fe_join_root(r, even, odd);
}

/* Call once, first. `fe_half_trace_var` needs `fe_half_trace_start` as well. */
CB_OUT_OF_LINE void fe_start(void) {
#ifdef FE_BYTE_TABLES
    byte_tables_start();
#endif
    fe_root_start();
    fe_invert_start();
}

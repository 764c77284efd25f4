/* A product on IFMA, column by column. COLUMNS_FROM_TOP starts each at the top limb of a. */
#pragma once

#include "field/simd/ifma.h"

/* Adds one half of each a[i] b[k - i]. For a square b is NULL, and only i < k - i count. */
CB_INLINE limbs add_column(limbs sum, const vfe *a, const vfe *b, int k, bool is_high) {
#ifdef COLUMNS_FROM_TOP
    UNROLL for (int i = LIMBS - 1; i >= 0; i--) {
#else
    EACH_LIMB(i) {
#endif
        const int j = k - i;
        if (j < (b ? 0 : i + 1) || j >= LIMBS)
            continue;
        const limbs factor = (b ? b : a)->limb[j];
        sum = is_high ? add_high(sum, a->limb[i], factor) : add_low(sum, a->limb[i], factor);
    }
    return sum;
}

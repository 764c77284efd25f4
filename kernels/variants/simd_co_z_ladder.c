/* curve13318 by a ladder with each step in four lanes. Constant time. */
#define CURVE_13318 1

#include "formula/simd_co_z.h"
#include "curve/word_affine.h"
#include "method/scalarmult_kernel.h"

/* The ladder for m ends with m P and -(m + 1) P. The first is k P for m = n + k, and the second for
 * m = 2 n - k - 1. Bit 254 of k picks the one that has 256 bits, and is returned.
 *
 * A step fails only if it starts from (n - 1) / 2. That is the last step for k = 0. */
CB_INLINE uint64_t lengthen(uint64_t m[FE_WORDS], const uint64_t *k) {
    uint64_t is_long = -(k[3] >> 62);
    __asm__("" : "+r"(is_long));
    uint128 sum = 0;
    for (int i = 0; i < FE_WORDS; i++) {
        sum += (uint128)(k[i] ^ is_long) + CURVE_ORDER[i] + (CURVE_ORDER[i] & is_long);
        m[i] = (uint64_t)sum;
        sum >>= 64;
    }
    return is_long & 1;
}

CB_OUT_OF_LINE void scalar_multiply(affine *r, const uint64_t *scalar, const affine *base) {
    uint64_t m[FE_WORDS], t_is_second = 1;
    const uint64_t wants_second = lengthen(m, scalar);
    ladder state;
    ladder_start(&state, base);
    for (int i = 254; i >= 0; i--) {
        const uint64_t bit = m[i / 64] >> i % 64 & 1;
        ladder_step(&state, bit ^ t_is_second ^ 1);
        t_is_second = bit;
    }
    ladder_finish(r, &state, wants_second ^ t_is_second ^ 1, base);
}

SCALARMULT_KERNEL(scalar_multiply, scalar_reduce);

/* Montgomery's ladder with López and Dahab's formulas, and y recovered (Taverne et al., section
 * 3.3). Constant time. */
#include "curve/curve2251.h"
#include "method/binary_ladder.h"
#include "curve/encoding.h"
#include "method/scalarmult_kernel.h"

/* r = r + a b. The coefficient b fits one word, so four carry-less products do. */
CB_INLINE void add_times_coefficient(fe_wide *r, const fe *a) {
    const __m128i b = CURVE_COEFFICIENT.digit[0];
    const __m128i second = _mm_clmulepi64_si128(a->digit[0], b, 0x01);
    const __m128i fourth = _mm_clmulepi64_si128(a->digit[1], b, 0x01);
    r->digit[0] ^= clmul_low(a->digit[0], b) ^ low_to_high(second);
    r->digit[1] ^= clmul_low(a->digit[1], b) ^ straddle(second, fourth);
    r->digit[2] ^= high_to_low(fourth);
}

/* (p, q) = (2 p, p + q), or (2 q, p + q) under the mask, where p and q differ by a point with this
 * x. The sum is symmetric, so nothing needs swapping. 5M + 5S and a product by b. */
CB_INLINE void ladder_step(x_only *p, x_only *q, fe_mask mask, const fe *x) {
    fe left, right, xx, zz;
    fe_wide sum;
    fe_select(&zz, mask, &q->z, &p->z);
    fe_select(&xx, mask, &q->x, &p->x);
    fe_mul(&left, &p->x, &q->z);
    fe_sqr(&zz, &zz);
    fe_mul(&right, &q->x, &p->z);
    fe_sqr(&xx, &xx);
    fe_add(&q->z, &left, &right);
    fe_sqr(&q->z, &q->z);
    fe_mul(&p->z, &xx, &zz);
    fe_sqr(&zz, &zz);
    fe_mul_wide(&sum, &left, &right);
    fe_mul_add_wide(&q->x, x, &q->z, &sum);
    fe_sqr_wide(&sum, &xx);
    add_times_coefficient(&sum, &zz);
    fe_reduce(&p->x, &sum);
}

/* It starts from the identity, so leading zeros take the same steps as other bits. */
static void scalar_multiply(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    x_only twice = {FE_ONE, FE_ZERO}, sum = {p->x, FE_ONE};
    uint64_t last = 0; /* if it is 1, `twice` is the higher of the two */
    for (int i = ORDER_BITS - 1; i >= 0; i--) {
        const uint64_t bit = k[i / 64] >> i % 64 & 1;
        ladder_step(&twice, &sum, fe_mask_of_bit(bit ^ last), &p->x);
        last = bit;
    }
    x_only low, high;
    fe_select(&low.x, fe_mask_of_bit(last), &sum.x, &twice.x);
    fe_select(&low.z, fe_mask_of_bit(last), &sum.z, &twice.z);
    fe_select(&high.x, fe_mask_of_bit(last), &twice.x, &sum.x);
    fe_select(&high.z, fe_mask_of_bit(last), &twice.z, &sum.z);
    recover(r, &low, &high, p);
}

SCALARMULT_KERNEL(scalar_multiply, scalar_reduce);

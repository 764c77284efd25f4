/* Montgomery's ladder with López and Dahab's formulas, the addition in the first half of each
 * register and the doubling in the second. Constant time, unless INVERT_BY_TABLES is defined. */
#if CURVE_BITS == 251
#include "curve/curve2251.h"
#else
#include "curve/random_binary.h"
#endif
#include "field/binary/pair_products.h"
#include "method/binary_ladder.h"
#include "curve/encoding.h"
#include "method/scalarmult_kernel.h"

/* The points (p, q) become (p + q, 2 q), or (p + q, 2 p) under the mask. `constants` holds the x of
 * their difference, and b. Three products of pairs and three squares, in five reductions. */
CB_INLINE void ladder_step(fe_pair *x, fe_pair *z, __m256i mask, const fe_pair *constants) {
    fe_pair cross, p, q, squares, left, right, t;
    pair_swap_halves(&t, z);
    pair_firsts(&p, x, z);
    pair_seconds(&q, x, z);
    pair_mul(&cross, x, &t); /* (l, r) = (Xp Zq, Xq Zp) */
    pair_select(&squares, mask, &p, &q);
    pair_sqr_loose(&squares, &squares);
    pair_firsts(&left, &cross, &squares);   /* (l, X^2) */
    pair_seconds(&right, &cross, &squares); /* (r, Z^2) */

    pair_add_first(&t, &right, &cross);
    pair_sqr_loose(&t, &t);          /* ((l + r)^2, Z^4) */
    pair_mul(&cross, &left, &right); /* (l r, X^2 Z^2) */
    pair_blend(z, &t, &cross);

    pair_blend(&left, &(fe_pair){0}, &left);
    pair_mul_add_sqr(x, constants, &t, &left); /* (x (l + r)^2, b Z^4 + X^4) */
    pair_add_first(x, x, &cross);
}

/* It starts from the identity, so leading zeros take the same steps as other bits. */
static void scalar_multiply(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    fe_pair x, z, constants, t;
    pair_from_elements(&x, &p->x, &FE_ONE);
    pair_from_elements(&z, &FE_ONE, &FE_ZERO);
    pair_from_elements(&constants, &p->x, &CURVE_COEFFICIENT);
    uint64_t last = 0; /* if it is 1, the second point is the higher of the two */
    for (int i = ORDER_BITS - 1; i >= 0; i--) {
        const uint64_t bit = k[i / 64] >> i % 64 & 1;
        ladder_step(&x, &z, in_both_halves(fe_mask_of_bit(bit ^ last)), &constants);
        last = bit;
    }
    x_only low, high;
    pair_swap_halves(&t, &x);
    pair_select(&x, in_both_halves(fe_mask_of_bit(last)), &t, &x);
    pair_to_reduced(&high.x, &low.x, &x);
    pair_swap_halves(&t, &z);
    pair_select(&z, in_both_halves(fe_mask_of_bit(last)), &t, &z);
    pair_to_reduced(&high.z, &low.z, &z);
    recover(r, &low, &high, p);
}

#ifdef INVERT_BY_TABLES
static const char *start_tables(void) {
    fe_start();
    return NULL;
}

SCALARMULT_KERNEL(scalar_multiply, scalar_reduce, .start = start_tables);
#else
SCALARMULT_KERNEL(scalar_multiply, scalar_reduce);
#endif

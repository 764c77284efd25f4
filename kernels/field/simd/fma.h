/* Four lanes modulo 2^FE_BITS - FOLD in doubles, for AVX2 with FMA.
 *
 * Limb i is a multiple of weight(i), at most 2^53 times it. A carried limb is about half the next
 * weight at most, in size. A product of two limbs is split exactly by two fused multiply-adds: the
 * first adds it to a running sum whose last place is the next weight, and the second recovers what
 * that rounded away. So a limb has some 43 bits, where a plain product would allow 22. Six
 * limbs then take 36 products, where 32-bit integer lanes take 100. Needs rounding to nearest, as
 * the ABI gives it. */
#pragma once

#ifndef __FMA__
#error "needs -mfma"
#endif

#include "field/simd/element.h"

#define WRAP (FOLD / limb_unit(LIMBS))

/* Rounded up, so that a product of limbs is a multiple of its column's weight. */
CB_INLINE int limb_offset(int i) {
    return (FE_BITS * i + LIMBS - 1) / LIMBS;
}

CB_INLINE double limb_unit(int i) {
    const union {
        uint64_t bits;
        double value;
    } power = {(uint64_t)(1023 + limb_offset(i)) << 52};
    return power.value;
}

CB_INLINE double limb_capacity(int i) {
    return 0x1p53 * limb_unit(i);
}

CB_INLINE doubles all_lanes(double a) {
    return (doubles){a, a, a, a};
}

CB_INLINE limbs limbs_add_times(limbs a, limbs factors, limbs b) {
    return _mm256_fmadd_pd(factors, b, a);
}

CB_INLINE limbs limbs_select(integers mask, limbs a, limbs b) {
    return _mm256_blendv_pd(b, a, (doubles)mask);
}

/* Adding this rounds a number of up to 2^51 weights to a multiple of weight i. */
CB_INLINE doubles rounder(int i) {
    return all_lanes(0x1.8p52 * limb_unit(i));
}

CB_INLINE doubles round_to_weight(doubles a, int i) {
    return (a + rounder(i)) - rounder(i);
}

/* The products of weight i add up to (high - rounder(i + 1)) + low. */
typedef struct {
    doubles high, low;
    bool is_empty;
    BOUNDS(doubles bound; double low_bound;)
} column;

CB_INLINE column column_start(int i) {
    return (column){.high = rounder(i + 1), .is_empty = true};
}

/* Given the choice, clang would copy each operand to the stack. */
#ifdef __clang__
#define REGISTER_OR_MEMORY "m"
#else
#define REGISTER_OR_MEMORY "xm"
#endif

/* The assembly fixes the order of the products, which keeps several columns' chains in flight. */
CB_INLINE void column_add(column *sum, doubles a, const doubles *b) {
    doubles high, low = sum->high;
    __asm__ volatile("vmovapd %[b], %[high]; vfmadd213pd %[low], %[a], %[high];"
                     "vsubpd %[high], %[low], %[low]; vfmadd231pd %[b], %[a], %[low]"
                     : [high] "=&x"(high), [low] "+&x"(low)
                     : [a] "x"(a), [b] REGISTER_OR_MEMORY(*b));
    if (!sum->is_empty)
        __asm__ volatile("vaddpd %1, %0, %0" : "+x"(low) : "x"(sum->low));
    sum->high = high, sum->low = low, sum->is_empty = false;
}

#ifdef CB_CHECK
CB_INLINE void column_bound(column *sum, int i, doubles product) {
    sum->low_bound += limb_unit(i + 1) / 2;
    sum->bound += product + limb_unit(i + 1) / 2;
}

/* The high sum must keep its exponent, and the low sum its last bit. */
CB_OUT_OF_LINE void column_check(const column *sum, int i) {
    require_at_most(sum->bound, all_lanes(0x1p51 * limb_unit(i + 1)));
    assert(sum->low_bound <= limb_capacity(i));
}
#endif

/* Adds limb i of a times limb j of b to the column of weight k. */
CB_INLINE void column_add_limbs(column *sum, int k, const vfe *a, int i, const vfe *b, int j) {
    column_add(sum, a->limb[i], &b->limb[j]);
    BOUNDS(column_bound(sum, k, a->bound[i] * b->bound[j]);)
    (void)k;
}

/* r = factor a, for a factor that leaves every limb exact. */
CB_INLINE void vfe_rescale(vfe *r, const vfe *a, double factor) {
    EACH_LIMB(i) {
        r->limb[i] = a->limb[i] * factor;
        BOUNDS(r->bound[i] = a->bound[i] * factor;)
    }
}

/* One round is enough, since a wide limb has at most ten bits too many. */
VFE_INLINE void vfe_carry(vfe *r, const vfe *a) {
    const vfe in = *a;
    doubles carry[LIMBS];
    EACH_LIMB(i) {
        carry[i] = round_to_weight(in.limb[i], i + 1);
    }
    EACH_LIMB(i) {
        const int below = (i + LIMBS - 1) % LIMBS;
        const doubles kept = in.limb[i] - carry[i];
        r->limb[i] = i ? kept + carry[below] : limbs_add_times(kept, all_lanes(WRAP), carry[below]);
        BOUNDS(r->bound[i] = limb_unit(i + 1) / 2 +
                             (in.bound[below] + limb_unit(below + 1) / 2) * (i ? 1 : WRAP);)
    }
    BOUNDS(vfe_check(r);)
}

/* Four lanes in doubles, for AVX2 with FMA. Part of field/vector.h.
 *
 * Limb i is a multiple of weight(i), at most 2^53 times it. A carried limb is about half the next
 * weight at most, in size. A product of two limbs is split exactly by two fused multiply-adds: the
 * first adds it to a running sum whose last place is the next weight, and the second recovers what
 * that rounded away. So a limb has some 43 bits, where a plain product would allow 22. */
#pragma once

#ifdef FOLD
enum { SPAN_BITS = FE_BITS };
#else
enum { SPAN_BITS = 44 * LIMBS };
#endif

/* Rounded up, so that a product of limbs is a multiple of its column's weight. For i >= -LIMBS. */
CB_INLINE int limb_offset(int i) {
    return (int)((SPAN_BITS * (unsigned)(i + LIMBS) + LIMBS - 1) / LIMBS - SPAN_BITS);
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

/* The assembly fixes the order of the products, which keeps several columns' chains in flight. */
CB_INLINE void column_add(column *sum, doubles a, const doubles *b) {
    doubles high, low = sum->high;
    __asm__ volatile("vmovapd %[b], %[high]; vfmadd213pd %[low], %[a], %[high];"
                     "vsubpd %[high], %[low], %[low]; vfmadd231pd %[b], %[a], %[low]"
                     : [high] "=&x"(high), [low] "+&x"(low)
                     : [a] "x"(a), [b] "m"(*b));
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

/* Twelve of the sixteen registers hold this many columns. */
enum { COLUMNS_AT_ONCE = LIMBS < 6 ? LIMBS : 6 };

#ifdef FOLD
#include "field/vector_fma_folded.h"
#else
#include "field/vector_fma_montgomery.h"
#endif

/* One round is enough, since a wide limb has at most ten bits too many. */
VFE_INLINE void vfe_carry(vfe *r, const vfe *a) {
    const vfe in = *a;
    doubles carry[LIMBS];
    EACH_LIMB(i) {
        carry[i] = round_to_weight(in.limb[i], i + 1);
    }
    EACH_LIMB(i) {
        const bool keeps_all = WRAP == 0 && i == LIMBS - 1;
        const doubles kept = keeps_all ? in.limb[i] : in.limb[i] - carry[i];
        if (i > 0)
            r->limb[i] = kept + carry[i - 1];
        else
            r->limb[i] =
                WRAP == 0 ? kept : limbs_add_times(kept, all_lanes(WRAP), carry[LIMBS - 1]);
        BOUNDS(r->bound[i] = (keeps_all ? in.bound[i] : all_lanes(limb_unit(i + 1) / 2)) +
                             (i ? in.bound[i - 1] + limb_unit(i) / 2
                                : (in.bound[LIMBS - 1] + limb_unit(LIMBS) / 2) * WRAP);)
    }
    BOUNDS(vfe_check(r);)
}

VFE_INLINE void vfe_mul(vfe *r, const vfe *a, const vfe *b) {
    vfe_sum_of_products(r, 1, (const vfe *const[]){a, b});
}

/* r = a b + c d, with one reduction. */
VFE_INLINE void vfe_mul_add(vfe *r, const vfe *a, const vfe *b, const vfe *c, const vfe *d) {
    vfe_sum_of_products(r, 2, (const vfe *const[]){a, b, c, d});
}

/* Montgomery products a b / 2^SPAN_BITS modulo any prime. The division comes first, as a change of
 * exponent, and multiples of p then cancel the columns of weight below 1. Limbs of p that are 0
 * cost nothing. Part of field/vector_fma.h. */
#pragma once

/* Nothing is carried out of the last limb. */
#define WRAP 0.0

enum { RADIX_BITS = SPAN_BITS / LIMBS };

/* In [-2^43, 2^43], so that a run of ones gives limbs of 0. */
CB_INLINE double prime_limb(int i) {
    const int from = RADIX_BITS * i;
    const int64_t digit = bits_of(FE_MODULUS, from, RADIX_BITS) -
                          (bits_of(FE_MODULUS, from + RADIX_BITS - 1, 1) << RADIX_BITS);
    return (double)(digit + (i ? bits_of(FE_MODULUS, from - 1, 1) : 0)) * limb_unit(i);
}

/* The multiple of p that clears the weight k of t. */
CB_INLINE doubles clearing_multiple(doubles t, int k) {
    const int unused = 64 - RADIX_BITS;
    const int64_t factor = (int64_t)(-word_inverse(FE_MODULUS[0]) << unused) >> unused;
    if (factor == 1)
        return t - round_to_weight(t, k + 1);
    const doubles factors = all_lanes((double)factor);
    const doubles high = limbs_add_times(rounder(k + 1), factors, t);
    return limbs_add_times(rounder(k + 1) - high, factors, t);
}

/* Adds to the column of weight k its part of the multiple that cleared the weight `cleared`. */
CB_INLINE void column_add_multiple(column *sum, int k, const doubles *multiple, int cleared) {
    const int j = k - cleared;
    if (j < 1 || j >= LIMBS || prime_limb(j) == 0)
        return;
    column_add(sum, all_lanes(prime_limb(j)), multiple);
    BOUNDS(column_bound(sum, k, size_of(all_lanes(prime_limb(j) * limb_unit(cleared + 1) / 2)));)
}

/* r = factors[0] factors[1] + factors[2] factors[3] and so on. */
VFE_INLINE void vfe_sum_of_products(vfe *r, int count, const vfe *const factors[]) {
    vfe divided[2], result;
    doubles multiples[LIMBS], carry = {0};
    BOUNDS(doubles carry_bound = {0};)
    UNROLL for (int n = 0; n < count; n++) {
        vfe_rescale(&divided[n], factors[2 * n + 1], limb_unit(-LIMBS));
    }
    UNROLL for (int first = -LIMBS; first < LIMBS; first += COLUMNS_AT_ONCE) {
        column sums[COLUMNS_AT_ONCE];
        UNROLL for (int c = 0; c < COLUMNS_AT_ONCE; c++) {
            sums[c] = column_start(first + c);
        }
        UNROLL for (int n = 0; n < count; n++) {
            EACH_LIMB(i) {
                UNROLL for (int c = 0; c < COLUMNS_AT_ONCE; c++) {
                    const int j = first + c + LIMBS - i;
                    if (j >= 0 && j < LIMBS)
                        column_add_limbs(&sums[c], first + c, factors[2 * n], i, &divided[n], j);
                }
            }
        }
        EACH_LIMB(i) {
            UNROLL for (int c = 0; c < COLUMNS_AT_ONCE; c++) {
                if (i - LIMBS < first)
                    column_add_multiple(&sums[c], first + c, &multiples[i], i - LIMBS);
            }
        }
        UNROLL for (int c = 0; c < COLUMNS_AT_ONCE; c++) {
            const int k = first + c;
            BOUNDS(column_check(&sums[c], k);)
            const doubles t = k == -LIMBS        ? sums[c].low
                              : sums[c].is_empty ? carry
                                                 : sums[c].low + carry;
            carry = sums[c].high - rounder(k + 1);
            BOUNDS(const doubles bound = carry_bound + sums[c].low_bound;
                   carry_bound = sums[c].bound;)
            if (k >= 0) {
                result.limb[k] = t;
                BOUNDS(result.bound[k] = bound;)
                continue;
            }
            const doubles multiple = multiples[k + LIMBS] = clearing_multiple(t, k);
            carry += limbs_add_times(t, all_lanes(prime_limb(0)), multiple);
            BOUNDS(require_at_most(bound, all_lanes(limb_capacity(k) / 2));)
            BOUNDS(carry_bound += bound + __builtin_fabs(prime_limb(0)) * limb_unit(k + 1) / 2;)
            UNROLL for (int later = c + 1; later < COLUMNS_AT_ONCE; later++) {
                column_add_multiple(&sums[later], first + later, &multiples[k + LIMBS], k);
            }
        }
    }
    *r = result;
    BOUNDS(vfe_check(r);)
}

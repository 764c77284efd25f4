/* Montgomery products, divided by R = 2^(RADIX_BITS LIMBS).
 *
 * All columns but the last are cleared by a multiple of INVERSE p, whose lowest limb is -1, so no
 * product stands between a column and its multiplier. That adds less than p / 2 to the result, and
 * the last column's multiple of p less than p. */
#pragma once

#include "field/simd/avx2.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its argument. */
#define EACH_COLUMN(k) UNROLL for (int k = 0; (k) < COLUMNS; (k)++)

#ifdef CB_CHECK
/* The largest limb, and the element's size in units of its top limb. */
static void vfe_sizes(doubles *largest, doubles *whole, const vfe *a) {
    vfe_check(a);
    *largest = (doubles){0};
    EACH_LIMB(i) {
        *largest = larger(*largest, a->bound[i]);
    }
    *whole = a->bound[LIMBS - 1] + *largest / LIMB_MASK;
}

/* No column overflows: it has LIMBS products, LIMBS of the reduction, and a carry. */
static void bound_product(vfe *r, const vfe *a, const vfe *b) {
    doubles a_limb, b_limb, a_whole, b_whole;
    vfe_sizes(&a_limb, &a_whole, a);
    vfe_sizes(&b_limb, &b_whole, b);
    require_at_most((a_limb * b_limb + 2.0 * HALF_LIMB * HALF_LIMB) * (double)LIMBS,
                    (doubles){0} + 0x1.fffp62);
    const double inverse = (double)(INVERSE < 0 ? -INVERSE : INVERSE) / LIMB_MASK;
    EACH_LIMB(i) {
        r->bound[i] = (doubles){0} + HALF_LIMB;
    }
    r->bound[LIMBS - 1] =
        a_whole * b_whole / LIMB_MASK + (1 + inverse) * (PRIME[LIMBS - 1] + 1) + 1;
}
#endif

/* The assembly fixes the order of the products, or compilers form many first and spill them. */
#define ADD_PRODUCT(sum, a, b)                                                                     \
    do {                                                                                           \
        limbs term;                                                                                \
        __asm__ volatile("vpmuldq %3, %2, %1; vpaddq %1, %0, %0"                                   \
                         : "+x"(sum), "=&x"(term)                                                  \
                         : "x"(a), "m"(b));                                                        \
    } while (0)

/* Adds limb i of a times b to the columns from `first`. A square takes each pair of limbs once. */
CB_INLINE void add_row(naturals *sums, int first, const vfe *a, int i, const vfe *b,
                       bool is_square) {
    const limbs once = a->limb[i], twice = once + once;
    EACH_COLUMN(k) {
        const int j = first + k - i;
        if (j >= (is_square ? i : 0) && j < LIMBS)
            ADD_PRODUCT(sums[k], is_square && j > i ? twice : once, b->limb[j]);
    }
}

static limbs prime_lanes[LIMBS], quotient_lanes[LIMBS];

/* Call once, first. */
static void vfe_start(void) {
    for (int i = 0; i < LIMBS; i++)
        prime_lanes[i] = TIMES_ALL(PRIME[i]), quotient_lanes[i] = TIMES_ALL(QUOTIENT[i]);
}

/* Adds what clears column i to the columns from `first`. */
CB_INLINE void add_clearing_row(naturals *sums, int first, limbs multiplier, int i) {
    const bool is_last = i == LIMBS - 1;
    EACH_COLUMN(k) {
        const int j = first + k - i - !is_last;
        if (j >= 0 && j < LIMBS && (is_last ? PRIME : QUOTIENT)[j])
            ADD_PRODUCT(sums[k], multiplier, (is_last ? prime_lanes : quotient_lanes)[j]);
    }
}

CB_INLINE void montgomery_product(vfe *r, const vfe *a, const vfe *b, bool is_square) {
    BOUNDS(bound_product(r, a, b);)
    limbs multipliers[LIMBS];
    naturals carry = (naturals){0} + CARRY_BIAS;
    UNROLL for (int first = 0; first < 2 * LIMBS - 1; first += COLUMNS) {
        naturals sums[COLUMNS];
        EACH_COLUMN(k) {
            sums[k] = (naturals){0} + (BIAS - CARRY_BIAS + (first + k < LIMBS ? 0 : HALF_LIMB));
        }
        EACH_LIMB(i) {
            add_row(sums, first, a, i, b, is_square);
        }
        EACH_LIMB(i) {
            if (i < first)
                add_clearing_row(sums, first, multipliers[i], i);
        }
        EACH_COLUMN(k) {
            const int i = first + k;
            if (i == 2 * LIMBS - 1)
                break;
            sums[k] += carry;
            const limbs low = (limbs)(sums[k] & LIMB_MASK);
            if (i < LIMBS) {
                const bool is_ready = i < LIMBS - 1 || INVERSE == 1;
                multipliers[i] = is_ready ? low : limbs_times(low, TIMES_ALL(INVERSE)) & LIMB_MASK;
                add_clearing_row(sums, first, multipliers[i], i);
            } else {
                r->limb[i - LIMBS] = low - HALF_LIMB;
            }
            carry = sums[k] >> RADIX_BITS;
        }
        /* Or the compiler keeps limbs for later columns, and copies them to the stack. */
        __asm__ volatile("" : : "r"(multipliers) : "memory");
    }
    r->limb[LIMBS - 1] = (limbs)(carry - CARRY_BIAS);
    BOUNDS(vfe_check(r);)
}

CB_OUT_OF_LINE void vfe_mul(vfe *r, const vfe *a, const vfe *b) {
    montgomery_product(r, a, b, false);
}

CB_OUT_OF_LINE void vfe_sqr(vfe *r, const vfe *a) {
    BOUNDS(EACH_LIMB(i) { require_at_most(2 * a->bound[i], (doubles){0} + limb_capacity(i)); })
    montgomery_product(r, a, a, true);
}

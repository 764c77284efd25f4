/* What Negre and Robert's two-thread methods share: k = k1 + 2^SPLIT k2, with k1 on a helper and
 * k2 on the calling thread. Variable time. */
#pragma once

#include "method/inverted_wnaf.h"
#include "method/parallel.h"

CB_NEEDS(SPLIT, "the bit at which the scalar is cut");

/* Up to here, the partial sums of k1 stay below the order from either end. */
enum { LEAST_SPLIT = 1, MOST_SPLIT = ORDER_BITS - 3 };
_Static_assert(SPLIT >= LEAST_SPLIT && SPLIT <= MOST_SPLIT, "the split is out of range");

typedef struct {
    PARALLEL_APART uint64_t scalar[SCALAR_WORDS];
    bool is_zero; /* and then there is no product */
    affine point;
    PARALLEL_APART inverted product;
    inverted shifted; /* 2^SPLIT times the point, where the method leaves it */
} part;

/* The method. `high` computes its product up to a sign that `settle_sign_var` puts right. */
static void multiply_low_var(void *low);
static void multiply_high_var(part *high);
static void settle_sign_var(part *high, const part *low);

static void split_scalar(part *low, part *high, const uint64_t k[SCALAR_WORDS]) {
    enum { WORD = SPLIT / 64, BIT = SPLIT % 64 };
    uint64_t padded[2 * SCALAR_WORDS] = {0};
    memcpy(padded, k, sizeof low->scalar);
    for (int i = 0; i < SCALAR_WORDS; i++) {
        low->scalar[i] = i < WORD ? k[i] : i == WORD ? k[i] & (((uint64_t)1 << BIT) - 1) : 0;
        high->scalar[i] =
            (uint64_t)(((uint128)padded[WORD + i + 1] << 64 | padded[WORD + i]) >> BIT);
    }
    low->is_zero = words_are_zero(low->scalar, SCALAR_WORDS);
    high->is_zero = words_are_zero(high->scalar, SCALAR_WORDS);
}

static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (words_are_zero(k, SCALAR_WORDS) || affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    static part low, high;
    low.point = high.point = *p;
    split_scalar(&low, &high, k);
    parallel_fork(1, multiply_low_var, &low);
    if (!high.is_zero)
        multiply_high_var(&high);
    parallel_join(1);

    if (!high.is_zero) {
        settle_sign_var(&high, &low);
        if (!low.is_zero)
            inverted_add(&high.product, &low.product);
    }
    affine_from_inverted_var(r, high.is_zero ? &low.product : &high.product);
}

/* Operands for cb_weigh: the formulas take the same time on any values. */
static inverted weighed;

static void weigh_double(void) {
    inverted_double(&weighed, 1);
}

static void weigh_add_mixed(void) {
    static const normalised other;
    inverted_add_mixed(&weighed, &other);
}

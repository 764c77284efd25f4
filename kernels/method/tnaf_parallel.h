/* What the two-thread methods on Koblitz curves share (Taverne et al., Algorithm 3). The helper
 * recodes while the caller precomputes. Then the helper takes the digits below SPLIT and the caller
 * the rest. Variable time. */
#pragma once

#include "curve/koblitz.h"

#include "curve/encoding.h"
#include "method/parallel.h"
#include "method/tnaf.h"

CB_NEEDS(SPLIT, "the place at which the digits are cut");

enum { LEAST_SPLIT = 1, MOST_SPLIT = FE_BITS - 1 };

/* The method: r = the sum of these digits, the lowest of which lies at SPLIT or above. */
static void evaluate_high_var(projective *r, const wnaf_digit *digits, size_t count,
                              const tnaf_table *table);

typedef struct {
    size_t count, low_count;
    wnaf_digit digits[TNAF_MOST_DIGITS];
} expansion;

static struct {
    PARALLEL_APART uint64_t scalar[SCALAR_WORDS];
    PARALLEL_APART expansion recoded;
    PARALLEL_APART affine multiples[ALPHAS];
    PARALLEL_APART projective low_sum;
    parallel_event has_recoded, has_precomputed;
} shared;

static void recode_and_evaluate_low_var(void *unused) {
    (void)unused;
    expansion own;
    own.count = tnaf_recode_var(own.digits, shared.scalar);
    own.low_count = 0;
    for (size_t i = 0; i < own.count; i++)
        own.low_count += own.digits[i].position < SPLIT;
    shared.recoded = own;
    parallel_signal(&shared.has_recoded);

    parallel_await(&shared.has_precomputed);
    tnaf_table table;
    projective sum;
    table_from_multiples(&table, shared.multiples);
    tau_and_add_var(&sum, own.digits, own.low_count, 0, &table);
    shared.low_sum = sum;
}

/* Each thread copies what the other wrote in one go, so that the cache misses overlap. */
static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    memcpy(shared.scalar, k, sizeof shared.scalar);
    parallel_fork(1, recode_and_evaluate_low_var, NULL);
    affine multiples[ALPHAS];
    precompute_var(multiples, p);
    memcpy(shared.multiples, multiples, sizeof multiples);
    parallel_signal(&shared.has_precomputed);

    tnaf_table table;
    projective sum;
    table_from_multiples(&table, multiples);
    parallel_await(&shared.has_recoded);
    const expansion own = shared.recoded;
    evaluate_high_var(&sum, own.digits + own.low_count, own.count - own.low_count, &table);
    parallel_join(1);
    point_add_var(&sum, &shared.low_sum);
    affine_from_projective_var(r, &sum);
}

/* Operands for cb_weigh. They are on no curve, and only need to miss the exceptional cases. */
static projective weighed = {{{{3, 5}}}, {{{7, 11}}}, {{{13, 17}}}};

/* An average digit's worth: an addition and WINDOW + 1 maps. */
static void weigh_digit_by(void (*map)(projective *, unsigned)) {
    static const affine other = {{{{19, 23}}}, {{{29, 31}}}};
    point_add_mixed_var(&weighed, &other);
    map(&weighed, WINDOW + 1);
}

static void weigh_digit(void) {
    weigh_digit_by(point_frobenius);
}

/* (Double, halve)-and-add on two threads (Taverne et al., algorithm 2), or with the halvings shared
 * between two, on three (Negre and Robert, section 3.3). The variant chooses:
 *
 *   HALVINGS        n. The bits of 2^n k mod order from n up are doubled, the others halved
 *   NEAR_HALVINGS   on three threads, how many of those, from the top, the second thread takes
 *
 * A helper reads the scalar and the point, recodes its own share, and writes one point. */
#pragma once

#include "method/double_halve.h"
#include "method/parallel.h"

CB_NEEDS(HALVINGS, "how many of the scalar's bits are halved");

#if CB_THREADS == 2
#define NEAR_HALVINGS HALVINGS
#endif
_Static_assert(0 < NEAR_HALVINGS && NEAR_HALVINGS <= HALVINGS && HALVINGS < ORDER_BITS,
               "the splits are out of range");

static struct {
    PARALLEL_APART affine point;
    uint64_t scalar[SCALAR_WORDS];
} shared;

/* By helper, from the first. */
static struct {
    PARALLEL_APART projective point;
} results[2];

CB_INLINE void take_share_var(uint64_t share[SCALAR_WORDS], const uint64_t k[SCALAR_WORDS],
                              unsigned from, unsigned to) {
    uint64_t shifted[SCALAR_WORDS];
    scalar_shift_var(shifted, k, HALVINGS);
    scalar_slice(share, shifted, from, to);
}

static void double_share_var(void *result) {
    const affine point = shared.point; /* asks for all its cache lines at once */
    uint64_t share[SCALAR_WORDS];
    take_share_var(share, shared.scalar, HALVINGS, ORDER_BITS);
    double_and_add_var(result, share, &point);
}

/* The halvings that the second thread also does come first here, with no digits to add. */
static void halve_far_share_var(void *result) {
    const affine point = shared.point;
    uint64_t share[SCALAR_WORDS];
    take_share_var(share, shared.scalar, 0, HALVINGS - NEAR_HALVINGS);
    halve_and_add_var(result, share, HALVINGS, &point);
}

static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    shared.point = *p;
    memcpy(shared.scalar, k, sizeof shared.scalar);
    parallel_fork(1, double_share_var, &results[0].point);
    if (CB_THREADS == 3)
        parallel_fork(2, halve_far_share_var, &results[1].point);

    uint64_t share[SCALAR_WORDS];
    projective sum;
    take_share_var(share, k, HALVINGS - NEAR_HALVINGS, HALVINGS);
    halve_and_add_var(&sum, share, NEAR_HALVINGS, p);

    parallel_join(1);
    point_add_var(&sum, &results[0].point);
    if (CB_THREADS == 3) {
        parallel_join(2);
        point_add_var(&sum, &results[1].point);
    }
    affine_from_projective_var(r, &sum);
}

/* Operands for cb_weigh. They need not be on the curve, only clear of the exceptional cases. */
static struct {
    projective sum;
    operand entry;
    lambda_affine half;
} weighed;

static void weigh_double(void) {
    point_double(&weighed.sum);
}

static void weigh_double_add(void) {
    point_double_add_var(&weighed.sum, &weighed.entry);
}

/* As many at a time as lie between two digits. */
static void weigh_halvings(void) {
    point_halve_var(&weighed.half, WINDOW + 1);
}

static void weigh_add_half(void) {
    point_add_lambda_var(&weighed.sum, &weighed.half);
}

/* What a bit of the scalar costs by doubling and by halving, and the additions' part of the latter.
 */
typedef struct {
    double doubled, halved, added;
} bit_costs;

static bit_costs weigh_bits(void) {
    fe values[4] = {CURVE_COEFFICIENT};
    for (int i = 1; i < 4; i++)
        fe_sqr(&values[i], &values[i - 1]);
    weighed.entry = (operand){values[0], values[1]};
    weighed.half = (lambda_affine){values[2], values[3]};
    projective_from_operand(&weighed.sum, &weighed.entry);

    double cost[4];
    cb_weigh(
        cost,
        (void (*const[])(void)){weigh_double, weigh_double_add, weigh_halvings, weigh_add_half}, 4);
    return (bit_costs){.doubled = (WINDOW * cost[0] + cost[1]) / (WINDOW + 1),
                       .halved = (cost[2] + cost[3]) / (WINDOW + 1),
                       .added = cost[3] / (WINDOW + 1)};
}

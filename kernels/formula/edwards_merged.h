/* What follows from an Edwards addition. Each addition defines the functions declared here. */
#pragma once

#include "formula/edwards.h"

CB_NEEDS(cached, "the type of a table entry");

static void add_to_factors(factors *r, const projective *p, const fe *t, const cached *q);
static void cached_from_extended(cached *r, const projective *p, const fe *t);

/* The sum of an unfinished result and q. `p` is scratch. */
CB_INLINE void add_onto_factors(factors *parts, projective *p, const cached *q) {
    fe t;
    projective_from_factors(p, parts);
    fe_mul(&t, &parts->e, &parts->h);
    add_to_factors(parts, p, &t, q);
}

/* p = 2 p + q. Wrong if 2 p = q. */
CB_OUT_OF_LINE void point_double_add(projective *p, const cached *q) {
    factors parts;
    double_to_factors(&parts, p);
    add_onto_factors(&parts, p, q);
    projective_from_factors(p, &parts);
}

/* table[i] = (2 i + 1) p, by adding 2 p again and again, with no inversion.
 * `start` receives table[start_index] as the accumulator. */
static inline void odd_multiples_var(cached *table, size_t count, const affine *p,
                                     projective *start, size_t start_index) {
    projective multiple = {p->x, p->y, FE_ONE}, twice;
    factors parts;
    cached step;
    fe t;
    double_to_factors(&parts, &multiple);
    projective_from_factors(&twice, &parts);
    fe_mul(&t, &parts.e, &parts.h);
    cached_from_extended(&step, &twice, &t);

    fe_mul(&t, &p->x, &p->y);
    for (size_t i = 0;; i++) {
        cached_from_extended(&table[i], &multiple, &t);
        if (i == start_index)
            *start = multiple;
        if (i + 1 == count)
            break;
        add_to_factors(&parts, &multiple, &t, &step);
        projective_from_factors(&multiple, &parts);
        fe_mul(&t, &parts.e, &parts.h);
    }
}

/* Odd multiples that stay in Jacobian coordinates, for fields where an inversion is dear. */
#pragma once

#include "formula/jacobian.h"

/* A table entry, with Z^2 and Z^3. */
typedef struct {
    fe x, y, z, zz, zzz;
} cached;

/* p = 2 p + q in 16M + 5S. */
CB_OUT_OF_LINE void point_double_add(projective *p, const cached *q) {
    fe u1, s1, z;
    fe_mul(&u1, &p->x, &q->zz);
    fe_mul(&s1, &p->y, &q->zzz);
    fe_mul(&z, &p->z, &q->z);
    double_add_step(p, &u1, &s1, &z, &q->x, &q->y);
}

CB_INLINE void cached_negate(cached *r, const cached *p) {
    *r = *p;
    fe_negate(&r->y, &p->y);
}

/* table[i] = (2 i + 1) p, by the inversion-free form of the Longa-Miri scheme.
 * `start` receives table[start_index] as the accumulator. */
static inline void odd_multiples_var(cached *table, size_t count, const affine *p,
                                     projective *start, size_t start_index) {
    projective twice = {p->x, p->y, FE_ONE, FE_ONE}, multiple;
    double_step(&twice, &multiple.x, &multiple.y);
    multiple.z = twice.z;
    table[0] = (cached){p->x, p->y, FE_ONE, FE_ONE, FE_ONE};
    for (size_t i = 1; i < count; i++) {
        add_same_z(&multiple, &twice.x, &twice.y);
        table[i].x = multiple.x, table[i].y = multiple.y, table[i].z = multiple.z;
        fe_sqr(&table[i].zz, &multiple.z);
        fe_mul(&table[i].zzz, &table[i].zz, &multiple.z);
    }
    const cached *first = &table[start_index];
    *start = (projective){first->x, first->y, first->z, first->zz};
}

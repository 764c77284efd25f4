/* The complete addition on any short Weierstrass curve of odd order, as formula/schedules/ orders
 * it for PROCESSORS processors.
 *
 * A schedule is a list of STEPs, each with one MUL, ADD or SUB (result, left, right) for each busy
 * processor. No statement reads an earlier result of its own step, and a step's sums share no value
 * with its products. The backend counts steps from the same files. */
#pragma once

#include "field/common.h"

CB_NEEDS(product_task, "serial.h or lanes.h of field/montgomery/");
CB_NEEDS(PROCESSORS, "from 1 to 6");

/* Homogeneous coordinates, each the sum of at most two products. */
typedef struct {
    operand x, y, z;
} projective;

static struct {
    operand a, a2, b3; /* a, a^2 and 3 b */
} coefficients;

/* a and b are below p, and outside the Montgomery domain. */
static inline void formulas_start(const fe *prime, const fe *a, const fe *b) {
    operands_start(prime);
    fe a2, b3;
    fe_to_montgomery(&a2, a);
    fe_mul(&a2, &a2, a);
    fe_add(&b3, b, b);
    fe_add(&b3, &b3, b);
    operand_from_plain(&coefficients.a, a);
    operand_from_plain(&coefficients.a2, &a2);
    operand_from_plain(&coefficients.b3, &b3);
}

#define MUL(r, a, b) (tasks[count++] = (product_task){r, a, b})
#define ADD operand_add
#define SUB operand_sub
#define STEP(...) count = 0, __VA_ARGS__, operands_multiply(tasks, count);

/* r = p + q, without exception. Any of them may alias. */
CB_OUT_OF_LINE void point_add(projective *r, const projective *p, const projective *q) {
    const operand *x1 = &p->x, *y1 = &p->y, *z1 = &p->z, *x2 = &q->x, *y2 = &q->y, *z2 = &q->z;
    const operand *a = &coefficients.a, *a2 = &coefficients.a2, *b3 = &coefficients.b3;
    operand *x3 = &r->x, *y3 = &r->y, *z3 = &r->z;
    operand t0[1], t1[1], t2[1], t3[1], t4[1], t5[1], t6[1], t7[1], t8[1], t9[1], t10[1], t11[1];
    /* Not every schedule needs these. */
    (void)a2, (void)t6, (void)t7, (void)t8, (void)t9, (void)t10, (void)t11;
    product_task tasks[PROCESSORS];
    int count;
#if PROCESSORS == 1
#include "formula/schedules/1.def"
#elif PROCESSORS == 2
#include "formula/schedules/2.def"
#elif PROCESSORS == 3
#include "formula/schedules/3.def"
#elif PROCESSORS == 4
#include "formula/schedules/4.def"
#elif PROCESSORS == 5
#include "formula/schedules/5.def"
#elif PROCESSORS == 6
#include "formula/schedules/6.def"
#else
#error "there are schedules for one to six processors"
#endif
}

#undef MUL
#undef ADD
#undef SUB
#undef STEP

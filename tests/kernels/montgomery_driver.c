/* Exposes the generic Montgomery field and one schedule to ctypes, at any size. */
#ifndef FE_BITS
#define FE_BITS 522
#endif
#ifndef PROCESSORS
#define PROCESSORS 6
#endif

#ifdef WITH_LANES
#include "field/montgomery/lanes.h"
#else
#include "field/montgomery/serial.h"
#endif
#include "formula/complete_schedule.h"

void start(const fe *prime, const fe *a, const fe *b) {
    formulas_start(prime, a, b);
}

/* a + b, a - b, a b / R, and the plain inverse of a / R. */
void words(fe r[4], const fe *a, const fe *b) {
    fe_add(&r[0], a, b);
    fe_sub(&r[1], a, b);
    r[2] = *a;
    fe_mul(&r[2], &r[2], b);
    fe_invert_to_plain(&r[3], a);
}

void to_montgomery(fe *r, const fe *a) {
    fe_to_montgomery(r, a);
}

/* On plain homogeneous coordinates. The sum overwrites point `into`: 0, 1, or 2 for neither. */
void add_points(fe r[3], const fe given[6], int into) {
    projective points[3];
    for (int i = 0; i < 2; i++) {
        operand_from_plain(&points[i].x, &given[3 * i]);
        operand_from_plain(&points[i].y, &given[3 * i + 1]);
        operand_from_plain(&points[i].z, &given[3 * i + 2]);
    }
    point_add(&points[into], &points[0], &points[1]);
    operand_to_fe(&r[0], &points[into].x);
    operand_to_fe(&r[1], &points[into].y);
    operand_to_fe(&r[2], &points[into].z);
    for (int i = 0; i < 3; i++)
        fe_mul(&r[i], &r[i], &FE_PLAIN_ONE);
}

#ifdef WITH_LANES
/* Multiplies `count` pairs of raw limbs of the largest magnitude, each into the first of its pair.
 */
void products(int32_t (*limbs)[2][LIMBS], int count) {
    operand pairs[6][2] = {0};
    product_task tasks[6];
    for (int lane = 0; lane < count; lane++) {
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < LIMBS; i++)
                pairs[lane][side].limbs[i / 4][i % 4] = limbs[lane][side][i];
            operand_set_magnitude(&pairs[lane][side], MAX_MAGNITUDE);
        }
        tasks[lane] = (product_task){&pairs[lane][0], &pairs[lane][0], &pairs[lane][1]};
    }
    operands_multiply(tasks, count);
    for (int lane = 0; lane < count; lane++)
        for (int i = 0; i < LIMBS; i++)
            limbs[lane][0][i] = pairs[lane][0].limbs[i / 4][i % 4];
}
#endif

/* Exposes the paired binary arithmetic to ctypes. Operands and results are arrays of `fe`. */
#include <immintrin.h>

#ifndef CURVE
#define CURVE "curve/b233.h"
#endif
#include CURVE

#include "formula/lambda_pairs.h"
#if CURVE_A
#include "formula/lambda_pair_doubling.h"
#endif

static fe_pair pair_at(const fe *operands, size_t index) {
    fe_pair pair;
    pair_from_elements(&pair, &operands[index], &operands[index + 1]);
    return pair;
}

/* From loose pairs a and b: a b, a b + b^2 and a^2. */
void products(fe *r, const fe *operands) {
    const fe_pair b = pair_at(operands, 2);
    fe_pair a[3] = {pair_at(operands, 0), pair_at(operands, 0), pair_at(operands, 0)};
    pair_mul(&a[0], &a[0], &b);
    pair_mul_add_sqr(&a[1], &a[1], &b, &b);
    pair_sqr_loose(&a[2], &a[2]);
    for (size_t i = 0; i < 3; i++)
        pair_to_reduced(&r[2 * i], &r[2 * i + 1], &a[i]);
}

static lambda_point point_at(const fe *operands, size_t index) {
    return (lambda_point){operands[index], operands[index + 1], operands[index + 2]};
}

static void put_point(fe *r, const lambda_point *p) {
    r[0] = p->x, r[1] = p->l, r[2] = p->z;
}

void add(fe *r, const fe *operands) {
    lambda_point p = point_at(operands, 0);
    const lambda_point q = point_at(operands, 3);
    lambda_add_var(&p, &q);
    put_point(r, &p);
}

/* From a point and a term, twice over. */
void add_terms(fe *r, const fe *operands) {
    lambda_point p = point_at(operands, 0), q = point_at(operands, 5);
    const fe_pair s = pair_at(operands, 3), t = pair_at(operands, 8);
    lambda_add_terms_var(&p, &s, &q, &t);
    put_point(r, &p);
    put_point(r + 3, &q);
}

#if CURVE_A
/* From a point p and a term q: 4 p + q. */
void double_twice_and_add(fe *r, const fe *operands) {
    lambda_point p = point_at(operands, 0);
    const fe_pair q = pair_at(operands, 3);
    paired_point sum;
    paired_from_lambda(&sum, &p);
    paired_double(&sum, 1);
    paired_double_add_var(&sum, &q);
    lambda_from_paired(&p, &sum);
    put_point(r, &p);
}
#endif

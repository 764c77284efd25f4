/* -x^2 + y^2 = 1 + d x^2 y^2 modulo 2^255 - 19, in inverted coordinates. Dividing x by
 * c = sqrt(-486664) gives a curve whose two coefficients are small, as Negre and Robert's
 * operation counts assume; the arithmetic is done there. Variable time. */
#pragma once

#define CURVE_EDWARDS25519 1
#include "curve/order.h"
#include "field/fp25519/radix51_gmp.h"

enum { SCALAR_BYTES = 32, SCALAR_WORDS = 4, ORDER_BITS = 253 };
enum { EDWARDS_A = 486664, EDWARDS_D = 486660 };

#include "formula/edwards_inverted.h"

static const fe CURVE_COEFFICIENT = {
    .limb = {0x34dca135978a3, 0x1a8283b156ebd, 0x5e7a26001c029, 0x739c663a03cbb, 0x52036cee2b6ff}};
static const fe X_SCALE = {
    .limb = {0x1fb5500ba81e7, 0x5d6905cafa672, 0xec204e978b0, 0x4a216c27b91fe, 0x70d9120b9f5ff}};

typedef struct {
    fe x, y;
} affine;

static const affine AFFINE_IDENTITY = {.y = {.limb = {1}}};

static inline bool affine_is_on_curve_var(const affine *p, const fe *d) {
    fe xx, yy, right;
    fe_sqr(&xx, &p->x);
    fe_sqr(&yy, &p->y);
    fe_mul(&right, &xx, &yy);
    fe_mul(&right, &right, d);
    fe_add(&right, &right, &FE_ONE);
    fe_add(&right, &right, &xx);
    return fe_equal_var(&yy, &right);
}

/* For p other than the identity. */
CB_OUT_OF_LINE void inverted_from_affine(inverted *r, const affine *p) {
    fe_mul(&r->x, &p->y, &X_SCALE);
    r->y = p->x;
    fe_mul(&r->z, &p->x, &p->y);
}

CB_OUT_OF_LINE void affine_from_inverted_var(affine *r, const inverted *p) {
    fe scale;
    fe_mul(&scale, &p->x, &p->y);
    fe_invert_var(&scale, &scale);
    fe_mul(&scale, &scale, &p->z);
    fe_mul(&r->y, &scale, &p->x);
    fe_mul(&scale, &scale, &X_SCALE);
    fe_mul(&r->x, &scale, &p->y);
}

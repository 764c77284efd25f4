/* Formulas without exceptions for y^2 = x^3 - 3 x + b of prime order, on homogeneous points: the
 * complete addition of Renes, Costello and Batina, and runs of Jacobian doublings. Neighbouring
 * products are independent where they can be, so that they overlap. */
#pragma once

#include "curve/parameters.h"
#include "field/mulx/field.h"
#include "formula/signed_digit.h"

typedef struct {
    _Alignas(32) fe x;
    fe y, z;
} point, table_entry;

typedef struct {
    uint64_t x[FE_WORDS], y[FE_WORDS];
} affine;

static fe curve_b;
static point identity;
#ifdef WORDS_OF_Z
/* z^2 and z^3, of the map to the curve with a = -3. */
static fe x_scale, y_scale;
#endif

/* Only the doubling inlines its products, so that the main loop fits the cache of decoded
 * instructions. */
CB_OUT_OF_LINE void product_of(fe *r, const fe *a, const fe *b) {
    fe_mul(r, a, b);
}

CB_OUT_OF_LINE void sum_of_products(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
    fe_mul_add(r, a, b, c, d);
}

CB_OUT_OF_LINE void difference_of_products(fe *r, const fe *a, const fe *b, const fe *c,
                                           const fe *d) {
    fe_mul_sub(r, a, b, c, d);
}

CB_INLINE void times_b(fe *r, const fe *a) {
#ifdef CURVE_13318
    fe_mul_small(r, a, WORDS_OF_B);
#else
    product_of(r, a, &curve_b);
#endif
}

static const char *formulas_start(void) {
    fe_from_words(&identity.y, (const uint64_t[FE_WORDS]){1});
    fe_from_words(&curve_b, (const uint64_t[FE_WORDS]){WORDS_OF_B});
#ifdef WORDS_OF_Z
    fe z;
    fe_from_words(&z, (const uint64_t[FE_WORDS]){WORDS_OF_Z});
    product_of(&x_scale, &z, &z);
    product_of(&y_scale, &x_scale, &z);
    product_of(&curve_b, &curve_b, &y_scale);
    product_of(&curve_b, &curve_b, &y_scale);
#endif
    return NULL;
}

/* r = 2^count p, for count > 0. With delta = Z^2 and gamma = Y^2, a Jacobian doubling (4M + 4S) is
 *     alpha = 3 (X - delta) (X + delta) / 2    beta = X gamma
 *     X' = alpha^2 - 2 beta    Y' = alpha (beta - X') - gamma^2    Z' = Y Z
 * With delta = Z and gamma = Y^2 Z, the same takes a homogeneous point to its Jacobian double.
 * No point has order 2, so Z' is 0 only for the identity. That becomes (0, 0, 0), and gets its Y
 * back at the end. */
CB_OUT_OF_LINE void point_double_repeatedly(point *r, const point *p, int count) {
    const uint64_t is_identity = fe_zero_mask(&p->z);
    const fe *y = &p->y, *z = &p->z, *x = &p->x;
    fe alpha, beta, gamma, delta, sum, difference, t;
    fe_add_loose(&sum, x, z);
    fe_sub_loose(&difference, x, z);
    for (int i = 0;; x = &r->x, y = &r->y, z = &r->z) {
        /* Or the compiler may copy the body for the first turn. */
        __asm__("" : "+r"(i));
        fe_mul(&alpha, &sum, &difference);
        fe_mul(&r->z, y, z);
        fe_three_halves(&alpha, &alpha);
        if (i == 0)
            product_of(&gamma, y, &r->z);
        else
            fe_sqr(&gamma, y);
        fe_sqr(&t, &alpha);
        fe_mul(&beta, x, &gamma);
        fe_sub_twice(&r->x, &t, &beta);
        fe_sqr(&delta, &r->z);
        fe_sub_loose(&t, &beta, &r->x);
        fe_mul_sub_sqr(&r->y, &alpha, &t, &gamma);
        if (++i == count)
            break;
        fe_add_loose(&sum, &r->x, &delta);
        fe_sub_loose(&difference, &r->x, &delta);
    }
    product_of(&r->x, &r->x, &r->z);
    product_of(&r->z, &r->z, &delta);
    fe_copy_if(&r->y, &identity.y, is_identity);
}
#define HAS_REPEATED_DOUBLING

CB_INLINE void point_double(point *r, const point *p) {
    point_double_repeatedly(r, p, 1);
}

/* r = (a + b) (c + d). */
CB_INLINE void product_of_sums(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
    fe left, right;
    fe_add_loose(&left, a, b);
    fe_add_loose(&right, c, d);
    product_of(r, &left, &right);
}

/* With xx = X1 X2, xy = X1 Y2 + X2 Y1 and so on, m = 3 (xx - zz), v = 3 (b xz - 3 zz - xx) and
 * s, t = yy +- 3 (xz - b zz):
 *     X' = xy s - yz v    Y' = s t + m v    Z' = yz t + xy m */
CB_OUT_OF_LINE void point_add(point *r, const point *p, const point *q) {
    fe xx, yy, zz, xy, yz, xz, m, s, t, u, v;
    product_of(&xx, &p->x, &q->x);
    product_of(&zz, &p->z, &q->z);
    product_of_sums(&xz, &p->x, &p->z, &q->x, &q->z);
    product_of(&yy, &p->y, &q->y);
    fe_sub_both(&xz, &xz, &xx, &zz);
    times_b(&u, &zz);
    fe_sub(&m, &xx, &zz);
    times_b(&v, &xz);
    fe_times3(&t, &zz);
    fe_sub(&u, &xz, &u);
    product_of_sums(&xy, &p->x, &p->y, &q->x, &q->y);
    fe_sub_both(&v, &v, &t, &xx);
    fe_times3(&u, &u);
    product_of_sums(&yz, &p->y, &p->z, &q->y, &q->z);
    fe_times3(&m, &m);
    fe_times3(&v, &v);
    fe_add_loose(&s, &yy, &u);
    fe_sub_loose(&t, &yy, &u);
    fe_sub_both(&xy, &xy, &xx, &yy);
    fe_sub_both(&yz, &yz, &yy, &zz);
    sum_of_products(&r->z, &yz, &t, &xy, &m);
    difference_of_products(&r->x, &xy, &s, &yz, &v);
    sum_of_products(&r->y, &s, &t, &m, &v);
}

CB_INLINE void entry_from_point(table_entry *r, const point *p) {
    *r = *p;
}

CB_INLINE void point_negate_if(point *p, uint64_t mask) {
    fe negated;
    fe_sub(&negated, &FE_ZERO, &p->y);
    fe_copy_if(&p->y, &negated, mask);
}

typedef int32_t point_part __attribute__((vector_size(32), may_alias));
enum { POINT_PARTS = sizeof(point) / sizeof(point_part) };

/* r = digit P, reading all of table = P, 2 P, ..., count P. */
CB_OUT_OF_LINE void point_look_up(point *r, const table_entry *table, int count,
                                  signed_digit digit) {
    CB_REQUIRE(digit.size >= 0 && digit.size <= count);
    point_part found[POINT_PARTS], steps_left = (point_part){0} + digit.size;
    __asm__("" : "+x"(steps_left));
#pragma GCC unroll 8
    for (int i = 0; i < POINT_PARTS; i++)
        found[i] = ((const point_part *)&identity)[i] & (steps_left == 0);
#pragma GCC unroll 2
    for (int entry = 0; entry < count; entry++) {
        steps_left -= 1;
        point_part mask = steps_left == 0;
        __asm__("" : "+x"(mask));
#pragma GCC unroll 8
        for (int i = 0; i < POINT_PARTS; i++)
            found[i] |= ((const point_part *)&table[entry])[i] & mask;
    }
#pragma GCC unroll 8
    for (int i = 0; i < POINT_PARTS; i++)
        ((point_part *)r)[i] = found[i];
    point_negate_if(r, -(uint64_t)digit.is_negative);
}

/* Branches on whether p is the identity. */
static inline void point_from_affine_var(point *r, const affine *p) {
    *r = identity;
    if (words_are_zero(p->x, FE_WORDS) && words_are_zero(p->y, FE_WORDS))
        return;
    r->z = identity.y;
    fe_from_words(&r->x, p->x);
    fe_from_words(&r->y, p->y);
#ifdef WORDS_OF_Z
    product_of(&r->x, &r->x, &x_scale);
    product_of(&r->y, &r->y, &y_scale);
#endif
}

/* The inverse of 0 is 0, so the identity comes out as (0, 0). */
static inline void affine_from_point(affine *r, const point *p) {
    point t = *p;
#ifdef WORDS_OF_Z
    product_of(&t.x, &t.x, &y_scale);
    product_of(&t.y, &t.y, &x_scale);
    product_of(&t.z, &t.z, &x_scale);
    product_of(&t.z, &t.z, &y_scale);
#endif
    fe_invert(&t.z, &t.z);
    product_of(&t.x, &t.x, &t.z);
    product_of(&t.y, &t.y, &t.z);
    fe_to_words(r->x, &t.x);
    fe_to_words(r->y, &t.y);
}

/* (X^2 - 3) X + b - Y^2 = 0, or the identity. */
static inline bool affine_is_on_curve_var(const affine *p) {
    point whole;
    fe t, three;
    point_from_affine_var(&whole, p);
    fe_times3(&three, &identity.y);
    product_of(&t, &whole.x, &whole.x);
    fe_sub(&t, &t, &three);
    difference_of_products(&t, &t, &whole.x, &whole.y, &whole.y);
    fe_add(&t, &t, &curve_b);
    return fe_zero_mask(&t) || fe_zero_mask(&whole.z);
}

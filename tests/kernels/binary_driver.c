/* Exposes a binary field and its point formulas to ctypes. The field comes from the command line.
 */
#ifndef FIELD
#define FIELD "field/binary/gf233.h"
#define CURVE_A 1
#endif
#include FIELD

static fe CURVE_COEFFICIENT;
#ifdef LAMBDA
#include "formula/binary_affine.h"
#include "formula/lambda_projective.h"
#else
#include "formula/lopez_dahab.h"
#endif

void start(const uint8_t *b) {
    fe_start();
    fe_half_trace_start();
    fe_decode_any_var(&CURVE_COEFFICIENT, b);
}

static void fe_mul_plus_sqr(fe *r, const fe *a, const fe *b) {
    fe_wide square;
    fe_sqr_wide(&square, b);
    fe_mul_add_wide(r, a, b, &square);
}

static void fe_trace_element(fe *r, const fe *a) {
    fe_add_if(r, &FE_ZERO, &FE_ONE, fe_trace_mask(a));
}

/* The result overwrites the first operand, since aliasing is part of the contract. */
#define EXPOSE(name, ...)                                                                          \
    void field_##name(uint8_t *r, const uint8_t *operands) {                                       \
        fe a, b;                                                                                   \
        fe_decode_any_var(&a, operands);                                                           \
        fe_decode_any_var(&b, operands + FE_BYTES);                                                \
        fe_##name(&a, __VA_ARGS__);                                                                \
        fe_encode_var(r, &a);                                                                      \
    }

EXPOSE(mul, &a, &b)
EXPOSE(mul_plus_sqr, &a, &b)
EXPOSE(sqr, &a)
EXPOSE(sqrt, &a)
EXPOSE(half_trace_var, &a)
EXPOSE(trace_element, &a)
EXPOSE(invert_var, &a)
EXPOSE(invert, &a)

static projective projective_operand(const uint8_t *bytes) {
    fe coordinates[3];
    for (int i = 0; i < 3; i++)
        fe_decode_any_var(&coordinates[i], bytes + i * FE_BYTES);
    return (projective){coordinates[0], coordinates[1], coordinates[2]};
}

#ifdef LAMBDA
typedef lambda_affine normalised;

static void normalise(normalised *r, const projective *p) {
    fe inverse;
    fe_invert_var(&inverse, &p->z);
    operand_from_inverse(r, p, &inverse);
}
#else
typedef affine normalised;

static void normalise(normalised *r, const projective *p) {
    affine_from_projective_var(r, p);
}
#endif

/* The operands are the projective points p and q. `n` is q with Z = 1. */
#define EXPOSE_POINT(name, ...)                                                                    \
    void name(uint8_t *r, const uint8_t *operands) {                                               \
        projective p = projective_operand(operands);                                               \
        const projective q = projective_operand(operands + 3 * FE_BYTES);                          \
        normalised n;                                                                              \
        normalise(&n, &q);                                                                         \
        point_##name##_var(__VA_ARGS__);                                                           \
        affine result;                                                                             \
        affine_from_projective_var(&result, &p);                                                   \
        fe_encode_var(r, &result.x);                                                               \
        fe_encode_var(r + FE_BYTES, &result.y);                                                    \
    }

EXPOSE_POINT(add, &p, &q)
#ifdef LAMBDA
EXPOSE_POINT(add_lambda, &p, &n)
EXPOSE_POINT(double_add, &p, &n)
#else
EXPOSE_POINT(add_mixed, &p, &n)
EXPOSE_POINT(add_mixed_lopez_dahab, &p, &n)
#endif

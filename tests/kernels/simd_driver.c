/* Exposes the vector field to ctypes. The test names the curve. */
#ifndef CURVE_TED256189
#define CURVE_25519
#endif

#include "field/simd/field.h"

/* r = (times a) b. */
void multiply(uint64_t *r, const uint64_t *a, const uint64_t *b, int times) {
    vfe left, right;
    VFE_FROM_WORDS(&left, b, b, a, a);
    VFE_FROM_WORDS(&right, a, b, b, a);
    if (times != 1)
        vfe_times(&left, TIMES_ALL((limb)times), &left);
    vfe_mul_carried(&left, &left, &right);
    vfe_to_words(r, &left, 2);
}

void invert(uint64_t *r, const uint64_t *a) {
    divsteps_invert_fixed(r, a, FE_MODULUS);
}

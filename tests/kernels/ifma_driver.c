/* Exposes the limbs of the IFMA fields to ctypes. The test names the curve. */
#if !defined(CURVE_13318) && !defined(CURVE_P384) && !defined(CURVE_P521) &&                       \
    !defined(CURVE_BRAINPOOLP512R1)
#define CURVE_P256
#endif
#define WITH_IFMA

#include "field/simd/field.h"

static vfe from_limbs(const int64_t *a) {
    vfe r;
    EACH_LIMB(i) {
        r.limb[i] = TIMES_ALL(a[i]);
        BOUNDS(r.bound[i] = size_of(r.limb[i]);)
    }
    return r;
}

static void to_limbs(int64_t *r, const vfe *a) {
    EACH_LIMB(i) {
        r[i] = a->limb[i][LANES - 1];
    }
}

void capacities(int64_t *r) {
    EACH_LIMB(i) {
        r[i] = (int64_t)limb_capacity(i);
    }
}

void carry(int64_t *r, const int64_t *a) {
    vfe t = from_limbs(a);
    vfe_carry(&t, &t);
    BOUNDS(require_carried(&t);)
    to_limbs(r, &t);
}

/* Wide: r = a b + b b, over the Montgomery radix. */
void multiply_add(int64_t *r, const int64_t *a, const int64_t *b) {
    const vfe left = from_limbs(a), right = from_limbs(b);
    vfe sum;
    vfe_mul_add(&sum, &left, &right, &right, &right);
    to_limbs(r, &sum);
}

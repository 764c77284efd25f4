/* Lets the tests call a vector back end on limbs of their choosing, the same in every lane. */
#ifdef WITH_INTEGERS
#include "field/fp25519/radix25.h"
#else
#include "field/fp25519/doubles.h"
#endif

static fe_lanes from_limbs(const int64_t *limbs) {
    fe_lanes r = {0};
    for (int i = 0; i < LIMBS * LANES; i++)
        lane_set(&r, i / LANES, i % LANES, limbs[i / LANES]);
    return r;
}

static void to_limbs(int64_t *limbs, const fe_lanes *a) {
    for (int i = 0; i < LIMBS; i++)
        limbs[i] = lane_get(a, i, i % LANES);
}

void multiply(int64_t *r, const int64_t *f, const int64_t *g) {
    fe_lanes product = from_limbs(f);
    const fe_lanes factor = from_limbs(g);
    lanes_mul(&product, &product, &factor);
    to_limbs(r, &product);
}

#ifndef FE_TWO_WAY
void carry_multiple(int64_t *r, const int64_t *a) {
    fe_lanes carried = from_limbs(a);
    limbs_carry_multiple(carried.limb);
    to_limbs(r, &carried);
}
#endif

/* A chain of complete additions, P = P + Q and then Q = Q + P (Massolino et al., section 3). The
 * input is a Z coordinate, P and Q; the output is P and Q, affine. The catalogue sets the curve and
 * PROCESSORS, and with WITH_LANES each processor's multiplier is a vector lane. */
#include "curve/parameters.h"

#ifdef WITH_LANES
#include "field/montgomery/lanes.h"
#else
#include "field/montgomery/serial.h"
#endif
#include "curve/prime_order.h"
#include "harness/chain.h"

enum { FRESH_BYTES = FE_BYTES, CARRIED_BYTES = 2 * POINT_BYTES, OUTPUT_BYTES = 2 * POINT_BYTES };
enum { CHAIN = 2 };

static projective points[2];

/* `z` is in the Montgomery domain, and not 0. */
CB_OUT_OF_LINE void projective_with_z(projective *r, const affine *p, const fe *z) {
    const bool is_identity = affine_is_identity_var(p);
    fe scaled;
    fe_mul(&scaled, &p->x, z);
    operand_from_plain(&r->x, &scaled);
    fe_mul(&scaled, is_identity ? &FE_PLAIN_ONE : &p->y, z);
    operand_from_plain(&r->y, &scaled);
    fe_mul(&scaled, is_identity ? &FE_ZERO : &FE_PLAIN_ONE, z);
    operand_from_plain(&r->z, &scaled);
}

static bool chain_load(const uint8_t *input) {
    affine p, q;
    if (!affine_decode_var(&p, input + FE_BYTES) ||
        !affine_decode_var(&q, input + FE_BYTES + POINT_BYTES))
        return false;
    fe z;
    words_from_bytes(z.word, input, FE_BYTES);
    fe_to_montgomery(&z, &z);
    if (fe_equal_var(&z, &FE_ZERO))
        z = FE_PLAIN_ONE;
    projective_with_z(&points[0], &p, &z);
    projective_with_z(&points[1], &q, &z);
    return true;
}

CB_INLINE void chain_step(void) {
    point_add(&points[0], &points[0], &points[1]);
    point_add(&points[1], &points[1], &points[0]);
}

static void chain_store(uint8_t *output) {
    for (int i = 0; i < 2; i++) {
        affine result;
        affine_from_projective(&result, &points[i]);
        affine_encode_var(output + i * POINT_BYTES, &result);
    }
}

CHAIN_KERNEL(.start = curve_start);

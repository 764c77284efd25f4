/* Independent X25519s, one in each lane, which share an inversion. Constant time. The catalogue
 * sets LANES and the field's back end. */
#define CURVE_25519

#include "field/simd/field.h"
#include "method/x25519_kernel.h"

enum { A_PLUS_2_OVER_4 = 121666 };

typedef struct {
    vfe x, z;
} montgomery;

VFE_INLINE void sum_and_difference(vfe *sum, vfe *difference, const vfe *a, const vfe *b) {
    vfe_add(sum, a, b);
    vfe_sub(difference, a, b);
    vfe_carry(sum, sum);
    vfe_carry(difference, difference);
}

/* The wide points become the double of `low`, or of `high` where `swaps`, and the sum of both. */
VFE_INLINE void ladder_step(montgomery *low, montgomery *high, const vfe *base, integers swaps) {
    vfe a, b, c, d, da, cb, e, t;
    sum_and_difference(&a, &b, &low->x, &low->z);
    sum_and_difference(&c, &d, &high->x, &high->z);
    vfe_mul(&da, &d, &a);
    vfe_mul(&cb, &c, &b);
    vfe_select(&a, swaps, &c, &a);
    vfe_select(&b, swaps, &d, &b);
    vfe_sqr(&a, &a);
    sum_and_difference(&c, &d, &da, &cb);
    vfe_sqr(&b, &b);
    vfe_sqr(&d, &d);
    vfe_sub(&e, &a, &b);
    vfe_carry(&e, &e);
    vfe_sqr(&high->x, &c);
    vfe_mul_small(&t, &e, A_PLUS_2_OVER_4);
    vfe_add(&t, &t, &b);
    vfe_carry(&a, &a);
    vfe_carry(&b, &b);
    vfe_mul(&low->x, &a, &b);
    vfe_carry(&t, &t);
    vfe_carry(&d, &d);
    vfe_mul(&low->z, &t, &e);
    vfe_mul(&high->z, &d, base);
}

/* All ones in the lanes where the carried a is 0. */
static integers zero_lanes(const vfe *a) {
    integers bits = {0};
    for (int lane = 0; lane < LANES; lane++) {
        uint64_t words[FE_WORDS];
        vfe_to_words(words, a, lane);
        bits[lane] = (int64_t)(words[0] | words[1] | words[2] | words[3]);
    }
    return opaque_lanes(opaque_lanes(bits) == 0);
}

/* x = x / z for carried lanes with no z of 0. Each x is multiplied by the other lanes' z. */
static void divide(vfe *x, vfe *z) {
    vfe other;
    for (int distance = 1; distance < LANES; distance *= 2) {
        other = *z;
        EACH_LIMB(i) {
            for (int lane = 0; lane < LANES; lane++)
                other.limb[i][lane] = z->limb[i][lane ^ distance];
        }
        vfe_mul_carried(x, x, &other);
        vfe_mul_carried(z, z, &other);
    }
    vfe_invert_lane(&other, z, 0);
    vfe_mul_carried(x, x, &other);
}

static void multiply_group(size_t first) {
    const uint64_t *bases[LANES], *units[LANES];
    integers scalar[FE_WORDS] = {{0}}, swapped = {0};
    for (int lane = 0; lane < LANES; lane++) {
        uint64_t words[FE_WORDS];
        clamp(words, scalars[first + lane]);
        for (int i = 0; i < FE_WORDS; i++)
            scalar[i][lane] = (int64_t)words[i];
        bases[lane] = points[first + lane], units[lane] = WORDS_ONE;
    }
    const vfe zero = {.limb = {{0}}};
    vfe base, one;
    vfe_from_words(&base, bases);
    vfe_from_words(&one, units);
    montgomery low = {one, zero}, high = {base, one};
    for (int i = 254; i >= 0; i--) {
        const integers bit = -(scalar[i / 64] >> i % 64 & 1);
        ladder_step(&low, &high, &base, opaque_lanes(bit ^ swapped));
        swapped = bit;
    }
    vfe x, z;
    vfe_carry(&x, &low.x);
    vfe_carry(&z, &low.z);
    /* One point of small order must not spoil the other lanes' inverses. */
    const integers is_identity = zero_lanes(&z);
    vfe_select(&x, is_identity, &zero, &x);
    vfe_select(&z, is_identity, &one, &z);
    divide(&x, &z);
    for (int lane = 0; lane < LANES; lane++)
        vfe_to_words(products[first + lane], &x, lane);
}

static void multiply_all(void) {
    for (size_t first = 0; first < CB_BATCH; first += LANES)
        multiply_group(first);
}

/* Four lanes of signed limbs for AVX2's 32-bit multiplier.
 *
 * A carried limb is about 2^(RADIX_BITS - 1) at most, in size, and products come out carried. An
 * element has too many limbs for the registers, so formulas go through it one *slice* at a time:
 * the same limb of all lanes. */
#pragma once

#ifndef WITH_AVX2
#error "needs WITH_AVX2"
#endif

#include "field/simd/element.h"

#define LIMB_MASK (((int64_t)1 << RADIX_BITS) - 1)
#define HALF_LIMB ((int64_t)1 << (RADIX_BITS - 1))

/* AVX2 has no signed shift of 64 bits. So a sum gains BIAS first, and its carry has CARRY_BIAS. */
#define BIAS ((uint64_t)1 << 63)
#define CARRY_BIAS (BIAS >> RADIX_BITS)
typedef uint64_t naturals __attribute__((vector_size(8 * LANES)));

CB_INLINE int limb_offset(int i) {
    return RADIX_BITS * i;
}

CB_INLINE int64_t limb_unit(int i) {
    (void)i;
    return 1;
}

/* What the multiplier reads. */
CB_INLINE double limb_capacity(int i) {
    (void)i;
    return INT32_MAX;
}

CB_INLINE limbs limbs_times(limbs a, limbs b) {
    return (limbs)_mm256_mul_epi32((__m256i)a, (__m256i)b);
}

CB_INLINE limbs limbs_add_times(limbs a, limbs factors, limbs b) {
    return a + limbs_times(factors, b);
}

CB_INLINE limbs limbs_select(integers mask, limbs a, limbs b) {
    return (a & mask) | (b & ~mask);
}

typedef struct {
    limbs value;
    BOUNDS(doubles bound;)
} slice;

/* Not unrolled, which leaves the cache of decoded instructions to the products. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its argument. */
#define EACH_SLICE(i) _Pragma("GCC unroll 1") for (int i = 0; (i) < LIMBS; (i)++)

/* Each lane is the named one of a, or of b from LANES upwards. As doubles, for which gcc knows the
 * cheap shuffles within a register's halves. */
#define MERGE(a, b, ...)                                                                           \
    ((slice) {                                                                                     \
        (limbs) PICK_LANES((doubles)(a).value, (doubles)(b).value, __VA_ARGS__),                   \
            BOUNDS(PICK_LANES((a).bound, (b).bound, __VA_ARGS__))                                  \
    })
#define SHUFFLE(a, ...) MERGE(a, a, __VA_ARGS__)

CB_INLINE slice slice_of(const vfe *a, int i) {
    return (slice) {
        a->limb[i], BOUNDS(a->bound[i])
    };
}

/* One lane of a slice in all four, which a load does for free. */
CB_INLINE slice spread(const vfe *a, int i, int lane) {
    typedef limb any_limb __attribute__((may_alias));
    limbs value = TIMES_ALL(((const any_limb *)&a->limb[i])[lane]);
    /* Or gcc combines the lanes as scalars first. */
    __asm__("" : "+x"(value));
    return (slice) {
        value, BOUNDS((doubles){0} + a->bound[i][lane])
    };
}

CB_INLINE void put(vfe *r, int i, slice a) {
    r->limb[i] = a.value;
    BOUNDS(r->bound[i] = a.bound;)
}

CB_INLINE slice plus(slice a, slice b) {
    return (slice) {
        a.value + b.value, BOUNDS(a.bound + b.bound)
    };
}

CB_INLINE slice minus(slice a, slice b) {
    return (slice) {
        a.value - b.value, BOUNDS(a.bound + b.bound)
    };
}

CB_INLINE slice times(limbs factors, slice a) {
    BOUNDS(require_at_most(a.bound, (doubles){0} + INT32_MAX);)
    return (slice) {
        limbs_times(factors, a.value), BOUNDS(size_of(factors) * a.bound)
    };
}

#define NO_CARRY ((slice){.value = TIMES_ALL((limb)CARRY_BIAS)})

/* Slice i of a carried element, taking the slices in order. The top one is too small to carry. */
CB_INLINE slice carried(slice a, int i, slice *carry) {
    const naturals sum = (naturals)a.value + (BIAS + HALF_LIMB);
    slice r = {.value = (limbs)((sum & LIMB_MASK) - (HALF_LIMB + CARRY_BIAS)) + carry->value};
    carry->value = (limbs)(sum >> RADIX_BITS);
#ifdef CB_CHECK
    if (i == LIMBS - 1)
        require_at_most(a.bound, (doubles){0} + (HALF_LIMB - 1));
    r.bound = carry->bound + (i == LIMBS - 1 ? a.bound : (doubles){0} + HALF_LIMB);
    carry->bound = (a.bound + HALF_LIMB) / (2 * HALF_LIMB);
#endif
    (void)i;
    return r;
}

CB_OUT_OF_LINE void vfe_carry(vfe *r, const vfe *a) {
    slice carry = NO_CARRY;
    EACH_SLICE(i) {
        put(r, i, carried(slice_of(a, i), i, &carry));
    }
}

/* All ones if a lane is k p for some k, which its lowest limb then gives. */
CB_INLINE int64_t vfe_zero_mask(const vfe *a, int lane) {
    CB_REQUIRE(a->bound[LIMBS - 1][lane] < (double)PRIME[LIMBS - 1] * (double)HALF_LIMB / 2);
    const int64_t minus_k = ((a->limb[0][lane] * INVERSE + HALF_LIMB) & LIMB_MASK) - HALF_LIMB;
    int64_t sum = 0, bits = 0;
    EACH_LIMB(i) {
        sum += a->limb[i][lane] + minus_k * PRIME[i];
        bits |= i < LIMBS - 1 ? sum & LIMB_MASK : sum;
        sum >>= RADIX_BITS;
    }
    __asm__("cmp $1, %0; sbb %0, %0" : "+r"(bits) : : "cc");
    return bits;
}

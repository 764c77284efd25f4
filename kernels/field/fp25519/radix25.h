/* Elements modulo 2^255 - 19 in radix 2^25.5, one to each 64-bit lane of ten vectors. Constant
 * time. An element's size is its largest limb, in units of half that limb's radix.
 *
 * With FE_TWO_WAY: two elements with unsigned limbs, as in Sandy2x (Sprenkels, section 4.2).
 * Carried elements have size 2. Otherwise: four elements with signed limbs, in AVX2. Carried
 * elements have size 1, so that formulas written for doubles fit. Both may be 1% over. */
#pragma once

#include "field/common.h"

#if defined(FE_TWO_WAY)
#include <emmintrin.h>
enum { LANES = 2, IS_SIGNED = false };
#elif defined(__AVX2__)
#include <immintrin.h>
enum { LANES = 4, IS_SIGNED = true };
#else
#error "needs -mavx2 or FE_TWO_WAY"
#endif
enum { LIMBS = 10, RADIX_QUARTER_BITS = 102 };
typedef uint64_t limb __attribute__((vector_size(8 * LANES)));

#include "field/fp25519/lanes.h"

CB_INLINE limb limb_add(limb a, limb b) {
    return pinned(a + b);
}
CB_INLINE limb limb_sub(limb a, limb b) {
    return pinned(a - b);
}

/* Of the low 32 bits of each lane. */
CB_INLINE limb limb_mul(limb a, limb b) {
#ifdef FE_TWO_WAY
    return pinned((limb)_mm_mul_epu32((__m128i)a, (__m128i)b));
#else
    return pinned((limb)_mm256_mul_epi32((__m256i)a, (__m256i)b));
#endif
}

static inline int64_t lane_get(const fe_lanes *a, int i, int lane) {
    return (int64_t)a->limb[i][lane];
}

static inline void lane_set(fe_lanes *r, int i, int lane, int64_t value) {
    r->limb[i][lane] = (uint64_t)value;
}

CB_INLINE limb low_bits(limb a, int i) {
    return pinned(a & ((UINT64_C(1) << limb_bits(i)) - 1));
}

/* AVX2 has no arithmetic shift of 64 bits. So before a carry, signed limbs are raised by those of
 * 2^shift p and by half their radix, and after it they lose that half. */
#define BIAS(bits, less, shift)                                                                    \
    ((((UINT64_C(1) << (bits)) - (less)) << (shift)) + (1U << ((bits) - 1)))
#define BIASES(shift) {BIAS(26, 19, shift), BIAS(25, 1, shift), BIAS(26, 1, shift)}
static const uint64_t PRODUCT_BIASES[] = BIASES(36), MULTIPLE_BIASES[] = BIASES(16);

CB_INLINE void add_biases(limb *h, const uint64_t *biases) {
    /* Or gcc builds each in a general register, and moves it across. */
    __asm__("" : "+r"(biases));
    UNROLLED for (int i = 0; i < LIMBS * IS_SIGNED; i++) {
        h[i] = pinned(h[i] + biases[i ? 2 - i % 2 : 0]);
        CB_REQUIRE(!((h[i][0] | h[i][1] | h[i][LANES - 2] | h[i][LANES - 1]) >> 63));
    }
}

CB_INLINE void centre(limb *h) {
    UNROLLED for (int i = 0; i < LIMBS * IS_SIGNED; i++) {
        h[i] -= UINT64_C(1) << (limb_bits(i) - 1);
    }
}

/* Figure 4.2: two interleaved chains. In: size below 2^36.9. Out: carried. */
CB_INLINE void limbs_carry(limb *h) {
    add_biases(h, PRODUCT_BIASES);
    UNROLLED for (int step = 0; step < 12; step++) {
        const int i = (step / 2 + step % 2 * 5) % LIMBS, next = (i + 1) % LIMBS;
        const limb top = h[i] >> limb_bits(i);
        h[next] = limb_add(h[next], top);
        if (next == 0)
            h[0] = limb_add(limb_add(h[0], top + top), top << 4);
        h[i] = low_bits(h[i], i);
    }
    centre(h);
}

/* Section 4.2.2: 109 multiplications and 95 additions. Not carried.
 * 19 g must fit 32 bits, and the product of the sizes keeps the sums within the carry's range. */
CB_INLINE void limbs_mul(limb *h, const fe_lanes *f, const fe_lanes *g) {
    for (int lane = 0; lane < LANES; lane++)
        CB_REQUIRE(largest_limb(f, lane) <= 4.1 && largest_limb(g, lane) <= 3.3);
    fe_lanes doubled;
    UNROLLED for (int i = 1; i < LIMBS; i += 2) doubled.limb[i] = limb_add(f->limb[i], f->limb[i]);
    /* Loads are as scarce as multipliers, so the spare registers hold limbs of f. */
    const limb held[2] = {pinned(f->limb[0]), pinned(f->limb[2])};
    UNROLLED for (int j = 0; j < LIMBS; j++) {
        const limb plain = g->limb[j], wrapped = j ? limb_mul(plain, (limb){0} + 19) : plain;
        const fe_lanes *even = reloaded(f), *odd = j % 2 ? reloaded(&doubled) : even;
        UNROLLED for (int i = 0; i < LIMBS; i++) {
            const limb factor = i % 2 ? odd->limb[i] : i <= 2 ? held[i / 2] : even->limb[i];
            const limb term = limb_mul(i + j < LIMBS ? plain : wrapped, factor);
            h[(i + j) % LIMBS] = j ? limb_add(h[(i + j) % LIMBS], term) : term;
        }
    }
}

#ifndef FE_TWO_WAY

CB_INLINE limb limb_of(int a, int b, int c, int d) {
    return (limb)_mm256_setr_epi64x(a, b, c, d);
}

/* All ones where a = b. */
CB_INLINE limb limb_equal(limb a, limb b) {
    return (limb)(a == b);
}
#define limb_blend(a, b, lanes_from_b)                                                             \
    ((limb)_mm256_blend_epi32((__m256i)(a), (__m256i)(b),                                          \
                              ((lanes_from_b) & 1) * 3 + ((lanes_from_b) & 2) * 6 +                \
                                  ((lanes_from_b) & 4) * 12 + ((lanes_from_b) & 8) * 24))

/* For small multiples of carried elements, one step from every limb at once is enough.
 * In: size below 2^16.99. Out: size 1.08. */
CB_INLINE void limbs_carry_multiple(limb *h) {
    add_biases(h, MULTIPLE_BIASES);
    limb carried = limb_mul(h[LIMBS - 1] >> limb_bits(LIMBS - 1), limb_of(19, 19, 19, 19));
    UNROLLED for (int i = 0; i < LIMBS; i++) {
        const limb top = h[i] >> limb_bits(i);
        h[i] = limb_add(low_bits(h[i], i), carried);
        carried = top;
    }
    centre(h);
}

/* A table holds carried elements, two limbs to a lane. */
enum { PACKED_LIMBS = LIMBS / 2 };

CB_INLINE void limbs_pack(limb *packed, const fe_lanes *a) {
    fe_lanes carried;
    lanes_carry(&carried, a);
    UNROLLED for (int i = 0; i < PACKED_LIMBS; i++) {
        packed[i] = (carried.limb[2 * i] & UINT32_MAX) | carried.limb[2 * i + 1] << 32;
    }
}

/* Only the low 32 bits of each lane are right, which is what `limb_mul` reads. */
CB_INLINE limb limb_unpack(const limb *packed, int i) {
    return packed[i / 2] >> i % 2 * 32;
}

#endif

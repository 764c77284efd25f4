/* Four elements modulo 2^255 - 19 in radix 2^21.25, one to each lane of twelve vectors of doubles
 * (Sprenkels, section 4.3). AVX without FMA. Constant time. Needs rounding to nearest.
 *
 * Limb i is a multiple of b_i = 2^ceil(21.25 i), and an element is the plain sum of its limbs. Its
 * size is the largest |limb i| / (b_(i+1) / 2). Carried elements have size 1, or 2% more at worst,
 * and 0.2% more after a product. */
#pragma once

#ifndef __AVX__
#error "needs -mavx"
#endif

#include <immintrin.h>

enum { LANES = 4, LIMBS = 12, RADIX_QUARTER_BITS = 85 };
typedef __m256d limb;

#include "field/fp25519/lanes.h"

static const double LIMB_BASE[LIMBS + 1] = {0x1p0,   0x1p22,  0x1p43,  0x1p64,  0x1p85,
                                            0x1p107, 0x1p128, 0x1p149, 0x1p170, 0x1p192,
                                            0x1p213, 0x1p234, 0x1p255};
static const double WRAP = 19 * 0x1p-255;

/* The carry relies on each rounding. Pinning every result keeps any compiler, under any flags,
 * from fusing or reordering operations, or moving them across a change of MXCSR. */
CB_INLINE limb limb_add(limb a, limb b) {
    return pinned(a + b);
}
CB_INLINE limb limb_sub(limb a, limb b) {
    return pinned(a - b);
}
CB_INLINE limb limb_mul(limb a, limb b) {
    return pinned(a * b);
}
CB_INLINE limb limb_times(limb a, double factor) {
    return limb_mul(a, _mm256_set1_pd(factor));
}
CB_INLINE limb limb_of(int a, int b, int c, int d) {
    return _mm256_setr_pd(a, b, c, d);
}

/* All ones where a = b. */
CB_INLINE limb limb_equal(limb a, limb b) {
    return _mm256_cmp_pd(a, b, _CMP_EQ_OQ);
}
#define limb_blend(a, b, lanes_from_b) _mm256_blend_pd(a, b, lanes_from_b)

static inline int64_t lane_get(const fe_lanes *a, int i, int lane) {
    return (int64_t)(a->limb[i][lane] * (1 / LIMB_BASE[i]));
}

static inline void lane_set(fe_lanes *r, int i, int lane, int64_t value) {
    r->limb[i][lane] = (double)value * LIMB_BASE[i];
}

/* Also requires that each limb be a multiple of its base. */
static inline double lane_size(const fe_lanes *a, int lane) {
    for (int i = 0; i < LIMBS; i++)
        CB_REQUIRE((double)lane_get(a, i, lane) * LIMB_BASE[i] == a->limb[i][lane]);
    return largest_limb(a, lane);
}

/* The sizes' product bounds every sum in either multiplication to 53 bits. */
CB_INLINE void require_factors(const fe_lanes *f, const fe_lanes *g) {
    (void)f, (void)g;
    for (int lane = 0; lane < LANES; lane++)
        CB_REQUIRE(lane_size(f, lane) * lane_size(g, lane) <= 16.4);
}

/* Adding and subtracting 3 * 2^51 b_(i+1) rounds limb i to a multiple of b_(i+1). */
CB_INLINE void carry_step(limb *h, int i) {
    const limb rounder = pinned(_mm256_set1_pd(0x3p51 * LIMB_BASE[i + 1]));
    const limb top = limb_sub(limb_add(h[i], rounder), rounder);
    const int next = (i + 1) % LIMBS;
    h[next] = limb_add(h[next], next ? top : limb_times(top, WRAP));
    h[i] = limb_sub(h[i], top);
}

/* Figure 4.5: three interleaved chains. In: limb i below 2^53 b_i. Out: carried. */
CB_INLINE void limbs_carry(limb *h) {
    UNROLLED for (int step = 0; step < 5; step++) {
        carry_step(h, (8 + step) % LIMBS);
        carry_step(h, step);
        carry_step(h, 4 + step);
    }
}

/* The thesis has one chain, whatever the size of its input. */
CB_INLINE void limbs_carry_multiple(limb *h) {
    limbs_carry(h);
}

#ifdef FE_SCHOOLBOOK

/* Section 4.3.3: 155 multiplications and 132 additions. Not carried. */
CB_INLINE void limbs_mul(limb *h, const fe_lanes *f, const fe_lanes *g) {
    require_factors(f, g);
    UNROLLED for (int i = 0; i < LIMBS; i++) {
        const limb plain = f->limb[i], wrapped = i ? limb_times(plain, WRAP) : plain;
        g = reloaded(g);
        UNROLLED for (int j = 0; j < LIMBS; j++) {
            const limb term = limb_mul(i + j < LIMBS ? plain : wrapped, g->limb[j]);
            h[(i + j) % LIMBS] = i ? limb_add(h[(i + j) % LIMBS], term) : term;
        }
    }
}

#else

enum { HALF = LIMBS / 2 };

/* a / 2^128, for a in column i. From 2^129 to 2^257, and for 0, clearing bit 59 does that. */
CB_INLINE limb lowered(limb a, int i) {
    const limb all_but_bit_59 = (limb)_mm256_set1_epi64x(~(INT64_C(1) << 59));
    return i >= 7 && i <= 10 ? pinned(_mm256_and_pd(a, all_but_bit_59)) : limb_times(a, 0x1p-128);
}

/* c += a * b, shifted by i columns. Row 0 starts the sums. */
CB_INLINE void half_row(limb *c, int i, limb a, const limb *b) {
    UNROLLED for (int j = 0; j < HALF; j++) {
        const limb term = limb_mul(a, b[j]);
        c[i + j] = i && j < HALF - 1 ? limb_add(c[i + j], term) : term;
    }
}

/* Algorithm 4.2: 131 multiplications, 130 additions and 11 masks. Not carried. */
CB_INLINE void limbs_mul(limb *h, const fe_lanes *f, const fe_lanes *g) {
    require_factors(f, g);
    limb low[LIMBS - 1], high[LIMBS - 1], middle[LIMBS - 1], f_high[HALF], b[HALF];
    UNROLLED for (int i = 0; i < HALF; i++) half_row(low, i, f->limb[i], g->limb);

    UNROLLED for (int j = 0; j < HALF; j++) b[j] = lowered(g->limb[HALF + j], HALF + j);
    UNROLLED for (int i = 0; i < HALF; i++) {
        f_high[i] = lowered(f->limb[HALF + i], HALF + i);
        half_row(high, i, f_high[i], b);
    }

    f = reloaded(f), g = reloaded(g);
    UNROLLED for (int j = 0; j < HALF; j++) b[j] = limb_sub(b[j], g->limb[j]);
    /* Each column is summed as soon as it is complete, to keep the adders busy beside the rows. */
    UNROLLED for (int i = 0; i < HALF; i++) {
        half_row(middle, i, limb_sub(f->limb[i], f_high[i]), b);
        const int up = HALF + i;
        h[up] = limb_times(limb_add(limb_add(middle[i], low[i]), high[i]), 0x1p128);
        if (up < LIMBS - 1)
            h[up] = limb_add(limb_add(limb_times(high[up], 38), low[up]), h[up]);
    }
    h[HALF - 1] = limb_add(limb_times(high[HALF - 1], 38), low[HALF - 1]);
    UNROLLED for (int i = 0; i < HALF - 1; i++) {
        const int up = HALF + i;
        const limb sum = limb_add(limb_add(middle[up], low[up]), high[up]);
        /* Column 10 of a product can pass 2^257. */
        const limb wrapped = up < 10 ? lowered(sum, up) : limb_times(sum, 0x1p-128);
        h[i] = limb_add(limb_times(limb_add(wrapped, high[i]), 38), low[i]);
    }
}

#endif

/* A table holds elements as they are. */
enum { PACKED_LIMBS = LIMBS };

CB_INLINE void limbs_pack(limb *packed, const fe_lanes *a) {
    UNROLLED for (int i = 0; i < LIMBS; i++) packed[i] = a->limb[i];
}

CB_INLINE limb limb_unpack(const limb *packed, int i) {
    return packed[i];
}

/* Section 6.2.3: round to nearest, mask every exception and clear its flag. */
enum { MXCSR_DEFAULT = 0x1f80, MXCSR_INEXACT = 0x20 };

CB_INLINE uint32_t mxcsr_exchange(uint32_t wanted) {
    uint32_t found;
    __asm__ volatile("vstmxcsr %0; vldmxcsr %1" : "=m"(found) : "m"(wanted) : "memory");
    return found;
}

CB_INLINE uint32_t arithmetic_begin(void) {
    return mxcsr_exchange(MXCSR_DEFAULT);
}

/* Restores the caller's state. False if anything was raised but the carry's own rounding. */
CB_INLINE bool arithmetic_end(uint32_t saved) {
    return (mxcsr_exchange(saved) & ~(uint32_t)MXCSR_INEXACT) == MXCSR_DEFAULT;
}

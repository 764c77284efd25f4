/* Arithmetic modulo 2^255 - 19 in five limbs of 51 bits. Part of field/vector_ifma.h.
 *
 * A carried limb is in [0, 2^51 + 2^18), so the multiplier, which reads 52 bits, sees all of it.
 * A wide limb is in [0, 2^59), and a combination of them is signed. */
#pragma once

_Static_assert(FE_BITS == 255 && FOLD == 19, "the bounds are those of one prime");

/* A little below the 2^12 p that `vfe_carry` adds. */
CB_INLINE double limb_capacity(int i) {
    (void)i;
    return 0x1.ffp62;
}

VFE_INLINE void vfe_carry(vfe *r, const vfe *a) {
    BOUNDS(vfe_check(a);)
    naturals positive[LIMBS];
    EACH_LIMB(i) {
        positive[i] = (naturals)a->limb[i] + ((uint64_t)(LIMB_MASK - (i ? 0 : FOLD - 1)) << 12);
    }
    EACH_LIMB(i) {
        const limbs kept = (limbs)positive[i] & LIMB_MASK;
        const limbs carry = (limbs)(positive[(i + LIMBS - 1) % LIMBS] >> RADIX_BITS);
        r->limb[i] = i ? kept + carry : add_low(kept, carry, TIMES_ALL(FOLD));
        BOUNDS(r->bound[i] = (doubles){0} + 0x1p51 + 0x1p13 * FOLD;)
    }
    BOUNDS(vfe_check(r);)
}

#ifdef CB_CHECK
CB_OUT_OF_LINE void require_carried(const vfe *a) {
    EACH_LIMB(i) {
        require_at_most(a->bound[i], (doubles){0} + 0x1p51 + 0x1p18);
        for (int lane = 0; lane < LANES; lane++)
            assert(a->limb[i][lane] >= 0);
    }
}
#endif

/* Column 5 is the largest that is folded: four low halves and five high ones counted twice, so
 * about 26 * 2^50. With column 0 that makes 498 * 2^50. */
VFE_INLINE void vfe_from_columns(vfe *r, const limbs columns[2 * LIMBS]) {
    EACH_LIMB(i) {
        r->limb[i] = columns[i] + FOLD * columns[i + LIMBS];
        BOUNDS(r->bound[i] = (doubles){0} + 499 * 0x1p50;)
    }
    BOUNDS(vfe_check(r);)
}

/* A high half has weight 2^52, so it counts twice in the next column. */
VFE_INLINE void vfe_mul(vfe *r, const vfe *a, const vfe *b) {
    BOUNDS(require_carried(a); require_carried(b);)
    limbs low[2 * LIMBS] = {{0}}, high[2 * LIMBS] = {{0}};
    EACH_LIMB(i) {
        EACH_LIMB(j) {
            add_halves(&low[i + j], &high[i + j + 1], &a->limb[i], &b->limb[j]);
        }
    }
    UNROLL for (int k = 0; k < 2 * LIMBS; k++) {
        low[k] += high[k] + high[k];
    }
    vfe_from_columns(r, low);
}

/* r = a b + c d. */
VFE_INLINE void vfe_mul_add(vfe *r, const vfe *a, const vfe *b, const vfe *c, const vfe *d) {
    vfe first;
    vfe_mul(&first, a, b);
    vfe_mul(r, c, d);
    EACH_LIMB(i) {
        r->limb[i] += first.limb[i];
        BOUNDS(r->bound[i] += first.bound[i];)
    }
}

/* Sums what counts four times, doubles it, adds what counts twice, and so on. */
VFE_INLINE void vfe_sqr(vfe *r, const vfe *a) {
    BOUNDS(require_carried(a);)
    limbs columns[2 * LIMBS];
    UNROLL for (int k = 0; k < 2 * LIMBS; k++) {
        limbs four_times = {0}, twice = {0};
        EACH_LIMB(i) {
            const int j = k - i;
            if (i < j && j < LIMBS)
                twice = add_low(twice, a->limb[i], a->limb[j]);
            if (i == j - 1)
                twice = add_high(twice, a->limb[i], a->limb[i]);
            if (i < j - 1 && j - 1 < LIMBS)
                four_times = add_high(four_times, a->limb[i], a->limb[j - 1]);
        }
        twice += four_times + four_times;
        columns[k] = k % 2 ? twice + twice : add_low(twice + twice, a->limb[k / 2], a->limb[k / 2]);
    }
    vfe_from_columns(r, columns);
}

/* Wide, for a carried a and a factor below 2^20. */
VFE_INLINE void vfe_mul_small(vfe *r, const vfe *a, int factor) {
    BOUNDS(require_carried(a);)
    limbs high[LIMBS];
    EACH_LIMB(i) {
        high[(i + 1) % LIMBS] = add_high((limbs){0}, a->limb[i], TIMES_ALL(factor));
    }
    EACH_LIMB(i) {
        const limbs carry = add_low((limbs){0}, high[i], TIMES_ALL(i ? 2 : 2 * FOLD));
        r->limb[i] = add_low(carry, a->limb[i], TIMES_ALL(factor));
        BOUNDS(r->bound[i] = (doubles){0} + 0x1p53;)
    }
    BOUNDS(vfe_check(r);)
}

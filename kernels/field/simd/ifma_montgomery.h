/* Montgomery arithmetic in radix 2^52, for a prime that leaves four bits of its top limb free. A
 * product is divided by 2^(52 LIMBS), or by 2^520 modulo 2^521 - 1.
 *
 * A carried element is below 2.1 p, with limbs in [0, 2^52), since the multiplier reads no more.
 * Wide limbs are signed. */
#pragma once

#include "field/simd/ifma.h"

enum { TOP = LIMBS - 1 };
_Static_assert(FE_BITS % RADIX_BITS <= 48, "products must shrink");

#ifdef FOLD
_Static_assert(FE_BITS == 521 && FOLD == 1, "the bounds are those of one prime");
#endif

CB_INLINE bool prime_limb_borrows(int i) {
    return i >= 0 && i < TOP && bits_of(FE_MODULUS, limb_offset(i + 1) - 8, 8) == 0xff;
}

/* The limbs of p, negative where they are close to 2^52, so that a run of ones leaves zeros. */
CB_INLINE int64_t prime_limb(int i) {
    return bits_of(FE_MODULUS, limb_offset(i), RADIX_BITS) + prime_limb_borrows(i - 1) -
           prime_limb_borrows(i) * (LIMB_MASK + 1);
}

/* What `vfe_carry` can take, and what it leaves. */
CB_INLINE double limb_capacity(int i) {
    return i < TOP ? 0x1.8p62 : 32 * (double)prime_limb(TOP) + 0x1p11;
}

CB_INLINE double carried_limit(int i) {
    return i < TOP ? 0x1p52 : 2.25 * (double)prime_limb(TOP);
}

/* Subtracts q p, where q is one less than the top limb suggests. What is left is between 0.9 p and
 * 2.1 p, so the carries end in a positive top limb. */
VFE_INLINE void vfe_carry(vfe *r, const vfe *a) {
    BOUNDS(vfe_check(a);)
    vfe t = *a;
#ifdef FOLD
    /* The top limb of p is too small to outweigh this carry. */
    t.limb[TOP] += t.limb[TOP - 1] >> RADIX_BITS;
    t.limb[TOP - 1] &= LIMB_MASK;
    const limbs quotient = t.limb[TOP] >> 1;
#else
    const limbs quotient = t.limb[TOP] * ((LIMB_MASK + 1) / prime_limb(TOP)) >> RADIX_BITS;
#endif
    limbs carry = {0};
    EACH_LIMB(i) {
        const int64_t of_p = prime_limb(i);
        const limbs sum = t.limb[i] + of_p - quotient * of_p + carry;
        carry = sum >> RADIX_BITS;
        r->limb[i] = i < TOP ? sum & LIMB_MASK : sum;
        BOUNDS(r->bound[i] = (doubles){0} + carried_limit(i);)
    }
    BOUNDS(vfe_check(r);)
}

#ifdef CB_CHECK
CB_OUT_OF_LINE void require_carried(const vfe *a) {
    integers signs = {0};
    EACH_LIMB(i) {
        require_at_most(a->bound[i], (doubles){0} + carried_limit(i));
        signs |= a->limb[i];
    }
    for (int lane = 0; lane < LANES; lane++)
        assert(signs[lane] >= 0);
}

/* In units of 2^52, a product adds up to 2 LIMBS to a column, and so does the reduction. Folding
 * joins twice column i, of 2 i + 1 halves, to column i + 10, of at most 23 - 2 i. */
CB_INLINE double wide_limit(int i, int products) {
    const double top = carried_limit(TOP);
#ifdef FOLD
    return products * (i < TOP ? (2 * i + 25) * 0x1p52 : top * top + 2 * top);
#else
    const double lower = 2 * LIMBS * (products + 1) + 1;
    return i < TOP ? lower * 0x1p52
                   : products * top * top * 0x1.01p-52 + (double)prime_limb(TOP) + lower + 2;
#endif
}
#endif

/* Adds a times b to LIMBS + 1 columns. `low` and `high` may be the same. */
VFE_INLINE void add_row(limbs *low, limbs *high, const limbs *a, const vfe *b) {
    EACH_LIMB(j) {
        add_halves(&low[j], &high[j + 1], a, &b->limb[j]);
    }
}

/* Adds the multiple of p that clears the first column, and carries that column into the next. */
VFE_INLINE void clear_column(limbs *columns) {
    limbs q = columns[0], carry = columns[0] >> RADIX_BITS;
    if (prime_limb(0) != -1) {
        const int64_t inverse = (int64_t)-word_inverse(FE_MODULUS[0]) & LIMB_MASK;
        CB_REQUIRE(prime_limb(0) > 0);
        q = add_low((limbs){0}, q, TIMES_ALL(inverse));
        carry = add_high((columns[0] + LIMB_MASK) >> RADIX_BITS, q, TIMES_ALL(prime_limb(0)));
    }
#pragma GCC unroll 16
    for (int j = 1; j < LIMBS; j++) {
        const int64_t of_p = prime_limb(j);
        const limbs size = TIMES_ALL(of_p < 0 ? -of_p : of_p);
        if (of_p > 0) {
            add_halves(&columns[j], &columns[j + 1], &q, &size);
        } else if (of_p < 0) {
            limbs low = {0}, high = {0};
            add_halves(&low, &high, &q, &size);
            columns[j] -= low, columns[j + 1] -= high;
        }
    }
    columns[1] += carry;
}

/* r = a b, plus c d unless c is null. The reduction has sums of its own and runs a row behind, so
 * the products never wait for it. Short rows also keep their two halves apart. */
CB_INLINE void sum_of_products(vfe *r, const vfe *a, const vfe *b, const vfe *c, const vfe *d) {
    limbs low[2 * LIMBS], apart[2 * LIMBS], sums[2 * LIMBS];
    limbs *const high = LIMBS <= 5 ? apart : low;
    UNROLL for (int k = 0; k < 2 * LIMBS; k++) {
        low[k] = apart[k] = sums[k] = (limbs){0};
    }
    UNROLL for (int k = 0; k < 2 * LIMBS; k++) {
        if (k < LIMBS)
            add_row(low + k, high + k, &a->limb[k], b);
        if (k < LIMBS && c)
            add_row(low + k, high + k, &c->limb[k], d);
        sums[k] += low[k] + apart[k];
#ifndef FOLD
        if (k > 0 && k <= LIMBS)
            clear_column(sums + k - 1);
#endif
    }
    EACH_LIMB(i) {
#ifdef FOLD
        /* 2^-520 is 2. The last column is 0. */
        r->limb[i] = i < TOP ? sums[i + TOP] + sums[i] + sums[i] : sums[i + TOP];
#else
        r->limb[i] = sums[i + LIMBS];
#endif
        BOUNDS(r->bound[i] = (doubles){0} + wide_limit(i, c ? 2 : 1);)
    }
    BOUNDS(vfe_check(r);)
}

VFE_INLINE void vfe_mul(vfe *r, const vfe *a, const vfe *b) {
    BOUNDS(require_carried(a); require_carried(b);)
    sum_of_products(r, a, b, NULL, NULL);
}

/* r = a b + c d. */
VFE_INLINE void vfe_mul_add(vfe *r, const vfe *a, const vfe *b, const vfe *c, const vfe *d) {
    BOUNDS(require_carried(a); require_carried(b); require_carried(c); require_carried(d);)
    sum_of_products(r, a, b, c, d);
}

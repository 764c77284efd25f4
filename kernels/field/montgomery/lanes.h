/* Up to four Montgomery products at once, a row of a b and a row of m p at a time as in FIOS.
 *
 * In:  magnitudes of at most 4. A column has at most 19 products of 2^58 from a b and 19 of 2^55
 *      from m p, so with its carry it stays below 22 * 2^58 < 2^63 in size.
 * Out: magnitude 1, since |a b| <= 64 p^2 < R' p and 0 <= m < R'. Results may alias any operand. */
#pragma once

#ifndef __AVX2__
#error "needs -mavx2"
#endif

#include "field/montgomery/lane_operands.h"

/* AVX2 cannot shift signed lanes. Each column carries an excess of 2^63, which leaves 2^35 too much
 * in its carry, so the next column starts with that much less. */
#define COLUMN_EXCESS ((uint64_t)1 << 63)
#define CARRY_EXCESS (COLUMN_EXCESS >> LIMB_BITS)

/* In each half: two of x's words and two of y's. */
#define SHUFFLE(x, y, x0, x1, y0, y1)                                                              \
    __builtin_ia32_shufps256((shuffled)(x), (shuffled)(y), (x0) | (x1) << 2 | (y0) << 4 | (y1) << 6)

/* Of the signed low halves. Taking b from memory leaves the registers to the columns. */
CB_INLINE lanes lanes_times(lanes a, const lanes *b) {
    lanes r;
    __asm__("vpmuldq %2, %1, %0" : "=x"(r) : "x"(a), "m"(*b));
    return r;
}

/* Fixes the order of a sum, so that the slowest term can come last. */
CB_INLINE lanes lanes_add(lanes a, lanes b) {
    a += b;
    __asm__ volatile("" : "+x"(a));
    return a;
}

/* Quad i of one lane's operand in the low half, and of the lane two further on in the high half. */
CB_INLINE quad_pair quad_pair_load(const operand *const *from, int count, int i) {
    quad_pair r;
    if (count > 2)
        __asm__("vinserti128 $1, %2, %t1, %0"
                : "=x"(r)
                : "x"(from[0]->limbs[i]), "m"(from[2]->limbs[i]));
    else
        __asm__("vmovdqa %1, %x0" : "=x"(r) : "m"(from[0]->limbs[i]));
    return r;
}

/* r[i] has limb i of each of `count` operands. Idle lanes hold a copy, or 0. */
INLINE_IF_TIMED void lanes_gather(lanes r[4 * QUADS], const operand *const from[LANES], int count) {
    UNROLLED for (int i = 0; i < QUADS; i++) {
        const quad_pair even = quad_pair_load(from, count, i);
        const quad_pair odd = count > 1 ? quad_pair_load(from + 1, count - 1, i) : even;
        r[4 * i] = (lanes)SHUFFLE(even, odd, 0, 0, 0, 0);
        if (4 * i + 1 < LIMBS)
            r[4 * i + 1] = (lanes)SHUFFLE(even, odd, 1, 1, 1, 1);
        if (4 * i + 2 < LIMBS)
            r[4 * i + 2] = (lanes)SHUFFLE(even, odd, 2, 2, 2, 2);
        if (4 * i + 3 < LIMBS)
            r[4 * i + 3] = (lanes)SHUFFLE(even, odd, 3, 3, 3, 3);
    }
}

/* Carries the columns and writes each lane to its result. Adding 2^27 before a carry, and taking it
 * from the limb afterwards, centres the limb on 0. */
CB_INLINE void lanes_scatter(const product_task *tasks, int count, const lanes columns[LIMBS]) {
    lanes carry = {0};
    UNROLLED for (int i = 0; i < QUADS; i++) {
        lanes four[4];
        UNROLLED for (int j = 0; j < 4; j++) {
            four[j] = (lanes){0} + HALF_LIMB;
            if (4 * i + j < LIMBS) {
                four[j] = lanes_add(four[j], columns[4 * i + j]) + carry;
                carry = four[j] >> LIMB_BITS;
            }
        }
        const shuffled low = SHUFFLE(four[0], four[1], 0, 2, 0, 2);
        const shuffled high = SHUFFLE(four[2], four[3], 0, 2, 0, 2);
        const quad_pair even = ((quad_pair)SHUFFLE(low, high, 0, 2, 0, 2) & LIMB_MASK) - HALF_LIMB;
        const quad_pair odd = ((quad_pair)SHUFFLE(low, high, 1, 3, 1, 3) & LIMB_MASK) - HALF_LIMB;
        UNROLLED for (int lane = 0; lane < LANES; lane++) {
            const quad_pair pair = lane % 2 ? odd : even;
            if (lane < count)
                tasks[lane].r->limbs[i] = lane < 2 ? __builtin_ia32_vextractf128_si256(pair, 0)
                                                   : __builtin_ia32_vextractf128_si256(pair, 1);
        }
    }
}

INLINE_IF_TIMED void lanes_multiply(const product_task *tasks, int count) {
    const operand *left[LANES] = {NULL}, *right[LANES] = {NULL};
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        if (lane < count)
            left[lane] = tasks[lane].a, right[lane] = tasks[lane].b;
    }
    lanes a[4 * QUADS], b[4 * QUADS], columns[LIMBS];
    lanes_gather(a, left, count);
    lanes_gather(b, right, count);

    const lanes empty = (lanes){0} + (COLUMN_EXCESS - CARRY_EXCESS);
    UNROLLED for (int j = 0; j < LIMBS; j++) {
        columns[j] = empty;
    }
    lanes carry = (lanes){0} + CARRY_EXCESS;
#pragma GCC unroll 1
    for (int i = 0; i < LIMBS; i++) {
        const lanes low = lanes_add(columns[0], lanes_times(a[i], &b[0])) + carry;
        const lanes m = lanes_times(low, &lane_field.negated_inverse) & LIMB_MASK;
        carry = (low + lanes_times(m, &lane_field.prime[0])) >> LIMB_BITS;
        UNROLLED for (int j = 1; j < LIMBS; j++) {
            const lanes sum =
                lanes_add(j < LIMBS - 1 ? columns[j] : empty, lanes_times(a[i], &b[j]));
            columns[j - 1] = lanes_add(sum, lanes_times(m, &lane_field.prime[j]));
        }
    }
    columns[0] += carry;
    lanes_scatter(tasks, count, columns);
    for (int lane = 0; lane < count; lane++)
        operand_set_magnitude(tasks[lane].r, 1);
}

/* One function for each number of busy lanes, so that an idle lane costs no loads or stores. */
#define LANES_MULTIPLY(count)                                                                      \
    CB_OUT_OF_LINE void lanes_multiply_##count(const product_task *tasks) {                        \
        lanes_multiply(tasks, count);                                                              \
    }
LANES_MULTIPLY(1)
LANES_MULTIPLY(2)
LANES_MULTIPLY(3)
LANES_MULTIPLY(4)

/* Up to seven products. Those of the second register must not read the results of the first. */
CB_INLINE void operands_multiply(const product_task *tasks, int count) {
    if (count >= LANES)
        lanes_multiply_4(tasks), tasks += LANES, count -= LANES;
    if (count == 1)
        lanes_multiply_1(tasks);
    if (count == 2)
        lanes_multiply_2(tasks);
    if (count == 3)
        lanes_multiply_3(tasks);
}

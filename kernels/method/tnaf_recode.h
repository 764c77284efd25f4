/* Solinas's tau-adic NAF of width WINDOW, as the list of its nonzero digits. Call tnaf_start.
 * Variable time.
 *
 * Modulo tau^64 the ring is the integers modulo 2^64, with tau an even number t. So one word yields
 * a whole stride of digits, found by counting zeros, and the long numbers change once per stride.
 */
#pragma once

#include "method/tnaf_digits.h"
#include "method/tnaf_reduce.h"
#include "method/wnaf_recode.h"

/* What is left at a nonzero digit is at least 1 in absolute value, and the earlier digits account
 * for at most 0.95 of that. The reduced scalar is below 0.38 * 2^(m / 2), so no digit lies higher.
 */
enum { TNAF_TOP_PLACE = FE_BITS + 5 };
enum { TNAF_STRIDE = 59, TNAF_MOST_DIGITS = TNAF_TOP_PLACE / WINDOW + 1 };
_Static_assert(TNAF_STRIDE + WINDOW <= 64, "the last window of a stride must lie in the word");

/* x + y tau, and its image x + y t. */
typedef struct {
    int64_t x, y;
    uint64_t image;
} short_element;

static short_element tau_powers[TNAF_STRIDE + 1], conjugate_of_stride;
static short_element alpha_of_residue[1 << WINDOW];
static uint8_t odd_part_inverses[TNAF_STRIDE]; /* (2 / t)^i, modulo 256 */

static short_element times_tau(short_element a, uint64_t t) {
    return (short_element){-2 * a.y, a.x - a.y, a.image * t};
}

static short_element signed_sum(int a_sign, short_element a, int b_sign, short_element b) {
    return (short_element){a_sign * a.x + b_sign * b.x, a_sign * a.y + b_sign * b.y,
                           (uint64_t)a_sign * a.image + (uint64_t)b_sign * b.image};
}

CB_OUT_OF_LINE void tnaf_start(void) {
    uint64_t t = 0;
    for (int bit = 0; bit < 64; bit++)
        t = -t * t - 2;

    tau_powers[0] = alpha_of_residue[1] = (short_element){1, 0, 1};
    uint8_t inverse = 1;
    for (int i = 0; i < TNAF_STRIDE; i++) {
        tau_powers[i + 1] = times_tau(tau_powers[i], t);
        odd_part_inverses[i] = inverse;
        inverse = (uint8_t)(inverse * (-1 - t)); /* tau (-1 - tau) = 2 */
    }
    const short_element stride = tau_powers[TNAF_STRIDE];
    conjugate_of_stride = (short_element){.x = stride.x - stride.y, .y = -stride.y};

    for (const alpha_rule *rule = ALPHA_RULES; rule < ALPHA_RULES + (ALPHAS - 1); rule++) {
        short_element term = alpha_of_residue[rule->base];
        for (int i = 0; i < rule->power; i++)
            term = times_tau(term, t);
        alpha_of_residue[rule->u] =
            signed_sum(rule->sign, term, rule->other_sign, alpha_of_residue[rule->other]);
        CB_REQUIRE(alpha_of_residue[rule->u].image % (1 << WINDOW) == (uint64_t)rule->u);
    }
    for (int u = 1; u < 2 * ALPHAS; u += 2)
        alpha_of_residue[(1 << WINDOW) - u] =
            signed_sum(-1, alpha_of_residue[u], 0, alpha_of_residue[u]);
}

/* r = ((a0 - x) c0 + (a1 - y) c1) / 2^TNAF_STRIDE, which is exact. */
CB_INLINE void combine_and_shift(uint64_t *r, const ring_element *a, int64_t x, int64_t y,
                                 int64_t c0, int64_t c1) {
    uint64_t sum[RING_WORDS];
    int128 carry = -((int128)x * c0 + (int128)y * c1);
    for (int i = 0; i < RING_WORDS; i++, carry >>= 64) {
        carry += (int128)a->part[0][i] * c0 + (int128)a->part[1][i] * c1;
        sum[i] = (uint64_t)carry;
    }
    for (int i = 0; i < RING_WORDS - 1; i++)
        r[i] = sum[i] >> TNAF_STRIDE | sum[i + 1] << (64 - TNAF_STRIDE);
    r[RING_WORDS - 1] = (uint64_t)((int64_t)sum[RING_WORDS - 1] >> TNAF_STRIDE);
}

/* rest = (rest - x - y tau) / tau^TNAF_STRIDE: times the conjugate, then over the norm. */
CB_INLINE void drop_stride(ring_element *rest, int64_t x, int64_t y) {
    const ring_element before = *rest;
    const short_element c = conjugate_of_stride;
    combine_and_shift(rest->part[0], &before, x, y, c.x, -2 * c.y);
    combine_and_shift(rest->part[1], &before, x, y, c.y, c.x - c.y);
}

/* For k below the order. Writes the digits from the lowest up and returns their number. The value u
 * stands for alpha_u, and -u for its negative. */
CB_OUT_OF_LINE size_t tnaf_recode_var(wnaf_digit *digits, const uint64_t k[SCALAR_WORDS]) {
    ring_element rest;
    tnaf_reduce(&rest, k);
    size_t count = 0;
    for (unsigned start = 0;
         !words_are_zero(rest.part[0], RING_WORDS) || !words_are_zero(rest.part[1], RING_WORDS);
         start += TNAF_STRIDE) {
        uint64_t image = rest.part[0][0] + rest.part[1][0] * tau_powers[1].image;
        int64_t taken_x = 0, taken_y = 0;
        while (image << (64 - TNAF_STRIDE)) {
            const unsigned place = (unsigned)__builtin_ctzll(image);
            const unsigned residue = (image >> place) * odd_part_inverses[place] % (1 << WINDOW);
            const short_element *alpha = &alpha_of_residue[residue], *power = &tau_powers[place];
            image -= alpha->image * power->image;
            taken_x += alpha->x * power[0].x + alpha->y * power[1].x;
            taken_y += alpha->x * power[0].y + alpha->y * power[1].y;
            CB_REQUIRE(start + place <= TNAF_TOP_PLACE);
            digits[count++] = (wnaf_digit){(int16_t)((int)(residue ^ 2 * ALPHAS) - 2 * ALPHAS),
                                           (uint16_t)(start + place)};
        }
        drop_stride(&rest, taken_x, taken_y);
    }
    return count;
}

static inline const char *koblitz_start(void) {
    fe_start();
    tnaf_start();
    return NULL;
}

/* Montgomery arithmetic modulo any odd prime below 2^FE_BITS, with R = 2^(64 FE_WORDS) and plain
 * `mul`. Only the size is compiled in: `field_start` loads the prime, so no compiler can exploit
 * its shape. Every element is below p. */
#pragma once

#include "field/montgomery/residues.h"

static struct {
    fe prime, r_squared;
    uint64_t negated_inverse; /* -1/p mod 2^64 */
} field;

static const fe FE_ZERO = {{0}}, FE_PLAIN_ONE = {{1}};

#define FE_REQUIRE_REDUCED(a) CB_REQUIRE(words_less_var((a)->word, field.prime.word, FE_WORDS))

INLINE_IF_TIMED void fe_add(fe *r, const fe *a, const fe *b) {
    FE_REQUIRE_REDUCED(a), FE_REQUIRE_REDUCED(b);
    residue_add(r, a, b, &field.prime);
}

INLINE_IF_TIMED void fe_sub(fe *r, const fe *a, const fe *b) {
    FE_REQUIRE_REDUCED(a), FE_REQUIRE_REDUCED(b);
    residue_sub(r, a, b, &field.prime);
}

/* A column holds at most 2 FE_WORDS products and a carry, far below 2^192. */
typedef struct {
    uint64_t low, middle, high;
} column;

CB_INLINE void column_add_product(column *sum, uint64_t a, const uint64_t *b) {
    __asm__("mulq %[b]; add %%rax, %[low]; adc %%rdx, %[middle]; adc $0, %[high]"
            : [low] "+r"(sum->low), [middle] "+r"(sum->middle), [high] "+r"(sum->high), "+a"(a)
            : [b] "m"(*b)
            : "rdx", "cc");
}

/* r = a b / R, scanning the columns of a b + m p.
 * In: b < p and any a < R, so that with m < R the quotient (a b + m p) / R is below 2 p. */
CB_OUT_OF_LINE void fe_mul(fe *r, const fe *a, const fe *b) {
    FE_REQUIRE_REDUCED(b);
    fe m, quotient;
    column sum = {0, 0, 0};
    UNROLLED for (int k = 0; k < 2 * FE_WORDS; k++) {
        UNROLLED for (int i = 0; i < FE_WORDS; i++) {
            if (i <= k && k - i < FE_WORDS)
                column_add_product(&sum, a->word[i], &b->word[k - i]);
        }
        /* The newest word of m comes last, since it is the one that the column waits for. */
        UNROLLED for (int i = 0; i < FE_WORDS; i++) {
            if (i == k)
                m.word[i] = sum.low * field.negated_inverse;
            if (i <= k && k - i < FE_WORDS)
                column_add_product(&sum, m.word[i], &field.prime.word[k - i]);
        }
        if (k >= FE_WORDS)
            quotient.word[k - FE_WORDS] = sum.low;
        sum = (column){sum.middle, sum.high, 0};
    }
    residue_reduce(r, sum.low, &quotient, &field.prime);
    FE_REQUIRE_REDUCED(r);
}

/* r = a R, for any a < R. */
static inline void fe_to_montgomery(fe *r, const fe *a) {
    fe_mul(r, a, &field.r_squared);
}

/* r = 1/z, outside the Montgomery domain, for a = z R. The inverse of 0 is 0. Massolino et al.,
 * algorithm 1, but squaring in every round. It branches on the prime alone. */
static inline void fe_invert_to_plain(fe *r, const fe *a) {
    fe exponent, power = *a;
    wrapping_sub(&exponent, &field.prime, &(fe){{2}});
    *r = FE_PLAIN_ONE;
    for (int i = 0; i < FE_BITS; i++) {
        if (exponent.word[i / 64] >> i % 64 & 1)
            fe_mul(r, r, &power);
        fe_mul(&power, &power, &power);
    }
}

/* r = 2^exponent mod p, outside the Montgomery domain. */
CB_OUT_OF_LINE void fe_power_of_two(fe *r, int exponent) {
    *r = FE_PLAIN_ONE;
    while (exponent--)
        fe_add(r, r, r);
}

static inline void field_start(const fe *prime) {
    CB_REQUIRE(prime->word[0] & 1);
    CB_REQUIRE(prime->word[FE_WORDS - 1] >> (FE_BITS - 1) % 64 <= 1);
    field.prime = *prime;
    /* p is its own inverse modulo 8, and each Newton step doubles the bits that are right. */
    uint64_t inverse = prime->word[0];
    for (int i = 0; i < 5; i++)
        inverse *= 2 - prime->word[0] * inverse;
    field.negated_inverse = -inverse;
    fe_power_of_two(&field.r_squared, 2 * 64 * FE_WORDS);
}

static inline bool fe_equal_var(const fe *a, const fe *b) {
    return !words_less_var(a->word, b->word, FE_WORDS) &&
           !words_less_var(b->word, a->word, FE_WORDS);
}

/* Refuses p and above, in variable time. Neither this nor `fe_encode_var` changes the domain. */
static inline bool fe_decode_var(fe *r, const uint8_t *bytes) {
    words_from_bytes(r->word, bytes, FE_BYTES);
    return words_less_var(r->word, field.prime.word, FE_WORDS);
}

static inline void fe_encode_var(uint8_t *bytes, const fe *a) {
    words_to_bytes(bytes, a->word, FE_BYTES);
}

/* Linear maps as sums of table entries, each chosen by four coefficients, and multi-squaring by
 * them (Taverne et al., section 2.2). Addresses depend on the operand. */
#pragma once

#include "field/binary/products.h"

typedef struct {
    _Alignas(64) fe entry[16];
} lookup_row;

/* An offset is an entry's index shifted this far: its place in the row, in units of 8 bytes. */
enum { OFFSET_SHIFT = FE_DIGITS == 2 ? 2 : 3 };

/* Entry u is the sum of the images that the bits of u choose. */
static inline void lookup_row_fill(lookup_row *row, const fe images[4]) {
    row->entry[0] = FE_ZERO;
    for (unsigned u = 1; u < 16; u++)
        fe_add(&row->entry[u], &row->entry[u & (u - 1)], &images[__builtin_ctz(u)]);
}

/* Four registers of partial sums, so that the loads set the pace and not the additions. */
#ifdef __AVX2__
typedef __m256i lookup_vector;
#else
typedef __m128i lookup_vector;
#endif
enum { ENTRY_VECTORS = sizeof(fe) / sizeof(lookup_vector), LOOKUP_SUMS = 4 / ENTRY_VECTORS };

typedef struct {
    lookup_vector part[LOOKUP_SUMS][ENTRY_VECTORS];
} lookup_sum;

/* Adds one entry from each of `count` rows, at most 16, chosen by the bytes of `offsets`. */
CB_INLINE void lookup_add_var(lookup_sum *sum, const lookup_row *rows, __m128i offsets, int count) {
    _Alignas(16) uint8_t bytes[16];
    _mm_store_si128((__m128i *)bytes, offsets & _mm_set1_epi8(15 << OFFSET_SHIFT));
    /* Loading a byte is cheaper than extracting it, and one base address serves all rows. */
    __asm__("" : "+m"(bytes), "+r"(rows));
    FE_UNROLLED
    for (int row = 0; row < count; row++) {
        const lookup_vector *entry =
            (const lookup_vector *)((const char *)&rows[row] + (size_t)8 * bytes[row]);
        FE_UNROLLED
        for (int i = 0; i < ENTRY_VECTORS; i++) {
            lookup_vector part = sum->part[row % LOOKUP_SUMS][i] ^ entry[i];
            __asm__("" : "+x"(part)); /* or the sums are reordered and spill */
            sum->part[row % LOOKUP_SUMS][i] = part;
        }
    }
}

CB_INLINE void lookup_total(fe *r, const lookup_sum *sum) {
    FE_UNROLLED
    for (int i = 0; i < ENTRY_VECTORS; i++) {
        lookup_vector total = sum->part[0][i];
        FE_UNROLLED
        for (int j = 1; j < LOOKUP_SUMS; j++)
            total ^= sum->part[j][i];
#ifdef __AVX2__
        r->digit[2 * i] = _mm256_castsi256_si128(total);
        r->digit[2 * i + 1] = _mm256_extracti128_si256(total, 1);
#else
        r->digit[i] = total;
#endif
    }
}

/* How many of an element's first `bytes` bytes lie in a digit. */
CB_INLINE int bytes_in_digit(int bytes, int digit) {
    return bytes - 16 * digit < 16 ? bytes - 16 * digit : 16;
}

enum { HIGH_NIBBLES = (FE_BITS + 3) / 8 };

typedef struct {
    lookup_row low[FE_BYTES], high[HIGH_NIBBLES]; /* by the nibbles of each byte */
} multi_sqr_table;

/* The table that raises to the power 2^count. */
CB_OUT_OF_LINE void fe_multi_sqr_start(multi_sqr_table *table, unsigned count) {
    fe image_of_z, power = FE_ONE, images[4];
    fe_monomial(&image_of_z, 1);
    fe_sqr_n(&image_of_z, &image_of_z, count);
    for (int i = 0; i < 4 * (FE_BYTES + HIGH_NIBBLES); i++) {
        images[i % 4] = power;
        fe_mul(&power, &power, &image_of_z);
        if (i % 4 == 3)
            lookup_row_fill(i % 8 < 4 ? &table->low[i / 8] : &table->high[i / 8], images);
    }
}

CB_OUT_OF_LINE void fe_multi_sqr_var(fe *r, const fe *a, const multi_sqr_table *table) {
    lookup_sum sum = {0};
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++) {
        lookup_add_var(&sum, table->low + 16 * i, words_up(a->digit[i], OFFSET_SHIFT),
                       bytes_in_digit(FE_BYTES, i));
        lookup_add_var(&sum, table->high + 16 * i, words_down(a->digit[i], 4 - OFFSET_SHIFT),
                       bytes_in_digit(HIGH_NIBBLES, i));
    }
    lookup_total(r, &sum);
}

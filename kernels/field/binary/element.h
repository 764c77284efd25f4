/* Polynomials over GF(2) in 128-bit digits, lowest first. An `fe` always has degree below
 * FE_BITS. */
#pragma once

#ifndef FE_BITS
#error "needs FE_BITS, the field's degree"
#endif

#include <string.h>

/* <immintrin.h> takes longer to compile than most kernels, and only 256-bit code needs it. */
#ifdef __AVX2__
#include <immintrin.h>
#else
#include <smmintrin.h>
#include <wmmintrin.h>
#endif

#define FE_MASK_TYPE __m128i
#include "field/api.h"
#include "field/integers/words.h"

enum {
    FE_BYTES = (FE_BITS + 7) / 8,
    FE_DIGITS = (FE_BITS + 127) / 128,
    FE_WORDS = 2 * FE_DIGITS,
    FE_WIDE_DIGITS = (2 * FE_BITS + 126) / 128,
};

struct fe {
    __m128i digit[FE_DIGITS];
};

/* A product before its reduction. Sums of products need only one. */
typedef struct {
    __m128i digit[FE_WIDE_DIGITS];
} fe_wide;

static const fe FE_ZERO = {{{0, 0}}}, FE_ONE = {{{1, 0}}};

/* Sanitised builds of fully inlined and unrolled formulas take minutes to compile. */
#ifdef CB_CHECK
#define FE_OPERATION CB_OUT_OF_LINE
#define FE_UNROLLED
#else
#define FE_OPERATION CB_INLINE
#define FE_UNROLLED _Pragma("GCC unroll 128")
#endif

/* Two four-digit operands and their product do not fit the registers, so a call costs nothing. */
#if FE_BITS > 256
#define FE_PRODUCT CB_OUT_OF_LINE
#else
#define FE_PRODUCT FE_OPERATION
#endif

/* Shifts of each 64-bit word on its own, then moves by one word. */
#define words_up(a, bits) _mm_slli_epi64(a, bits)
#define words_down(a, bits) _mm_srli_epi64(a, bits)
#define low_to_high(a) _mm_slli_si128(a, 8)
#define high_to_low(a) _mm_srli_si128(a, 8)
#define straddle(lower, upper) _mm_alignr_epi8(upper, lower, 8)

CB_INLINE __m128i digit_of(uint64_t low, uint64_t high) {
    return _mm_set_epi64x((long long)high, (long long)low);
}

CB_INLINE void fe_add(fe *r, const fe *a, const fe *b) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        r->digit[i] = a->digit[i] ^ b->digit[i];
}

CB_INLINE void fe_add_if(fe *r, const fe *a, const fe *b, fe_mask mask) {
    FE_UNROLLED
    for (int i = 0; i < FE_DIGITS; i++)
        r->digit[i] = a->digit[i] ^ (b->digit[i] & mask);
}

CB_INLINE void fe_select(fe *r, fe_mask mask, const fe *a, const fe *b) {
    fe difference;
    __asm__("" : "+x"(mask)); /* or a compiler may branch on it */
    fe_add(&difference, b, a);
    fe_add_if(r, b, &difference, mask);
}

CB_INLINE fe_mask fe_mask_of_bit(uint64_t bit) {
    return _mm_set1_epi64x(-(long long)bit);
}

CB_INLINE fe_mask fe_zero_mask(const fe *a) {
    __m128i bits = a->digit[0];
    FE_UNROLLED
    for (int i = 1; i < FE_DIGITS; i++)
        bits |= a->digit[i];
    const __m128i words = _mm_cmpeq_epi64(bits, _mm_setzero_si128());
    return words & _mm_shuffle_epi32(words, 0x4e);
}

CB_INLINE void fe_wide_add(fe_wide *r, const fe_wide *a, const fe_wide *b) {
    FE_UNROLLED
    for (int i = 0; i < FE_WIDE_DIGITS; i++)
        r->digit[i] = a->digit[i] ^ b->digit[i];
}

CB_INLINE bool fe_is_zero(const fe *a) {
    __m128i bits = a->digit[0];
    FE_UNROLLED
    for (int i = 1; i < FE_DIGITS; i++)
        bits |= a->digit[i];
    return _mm_testz_si128(bits, bits);
}

CB_INLINE bool fe_equal_var(const fe *a, const fe *b) {
    fe difference;
    fe_add(&difference, a, b);
    return fe_is_zero(&difference);
}

/* z^exponent, for an exponent below FE_BITS. */
static inline void fe_monomial(fe *r, unsigned exponent) {
    uint64_t words[FE_WORDS] = {0};
    words[exponent / 64] = (uint64_t)1 << exponent % 64;
    memcpy(r, words, sizeof *r);
}

/* Any big-endian bytes, without their bits from FE_BITS up. */
static inline void fe_decode_any_var(fe *r, const uint8_t *bytes) {
    uint64_t words[FE_WORDS] = {0};
    words_from_bytes(words, bytes, FE_BYTES);
    words[FE_BITS / 64] &= ((uint64_t)1 << FE_BITS % 64) - 1;
    memcpy(r, words, sizeof *r);
}

/* Refuses a degree of FE_BITS or more. */
static inline bool fe_decode_var(fe *r, const uint8_t *bytes) {
    fe_decode_any_var(r, bytes);
    return bytes[0] >> FE_BITS % 8 == 0;
}

static inline void fe_encode_var(uint8_t *bytes, const fe *a) {
    uint64_t words[FE_WORDS];
    memcpy(words, a, sizeof words);
    CB_REQUIRE(words[FE_BITS / 64] >> FE_BITS % 64 == 0);
    words_to_bytes(bytes, words, FE_BYTES);
}

/* LANES field elements side by side, one vector for each limb, for the tuned kernels.
 *
 * A product is *wide*. Small combinations of wide elements may be formed before `vfe_carry` makes
 * them fit to multiply. The checking build keeps with each limb the largest size that any input
 * could give it, and asserts that no such limb overflows or rounds: one run proves a formula. */
#pragma once

#ifndef __AVX2__
#error "needs -mavx2"
#endif

#include <immintrin.h>

#ifndef WORDS_OF_P
#include "field/primes.h"
#endif
#include "field/api.h"
#include "field/integers/words.h"

#ifndef LANES
#define LANES 4
#endif

enum { VFE_WORDS = (FE_BITS + 63) / 64 };
/* A part of an extension field leaves these to the whole. */
#ifndef VFE_IS_PART
enum { FE_WORDS = VFE_WORDS, FE_BYTES = (FE_BITS + 7) / 8 };
#endif
static const uint64_t FE_MODULUS[VFE_WORDS] = {WORDS_OF_P};

typedef int64_t integers __attribute__((vector_size(8 * LANES)));
typedef double doubles __attribute__((vector_size(8 * LANES)));

#ifdef WITH_IFMA
typedef integers limbs;
typedef int64_t limb;
enum { LIMBS = FE_BITS / 52 + 1 };
/* A carried element is below 2^(FE_BITS + EXCESS_BITS). */
enum { EXCESS_BITS = FE_BITS == 255 ? 1 : 2 };
#elif defined(WITH_AVX2)
#include "field/simd/avx2_primes.h"
typedef integers limbs;
typedef int64_t limb;
enum { EXCESS_BITS = 3 };
#else
typedef doubles limbs;
typedef double limb;
enum { LIMBS = (FE_BITS + 42) / 43, EXCESS_BITS = 1 };
#endif

#ifdef CB_CHECK
#define BOUNDS(...) __VA_ARGS__
#define UNROLL
#define VFE_INLINE CB_OUT_OF_LINE
#else
#define BOUNDS(...)
#define VFE_INLINE CB_INLINE
#ifdef __clang__
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define UNROLL _Pragma("GCC unroll 32")
#endif
#endif
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its argument. */
#define EACH_LIMB(i) UNROLL for (int i = 0; (i) < LIMBS; (i)++)

typedef struct {
    limbs limb[LIMBS];
    BOUNDS(doubles bound[LIMBS];)
} vfe;
FE_API_IN_LANES(vfe, vfe, integers);

/* The largest size that limb i may have. Each back end defines it. */
CB_INLINE double limb_capacity(int i);

/* Small integers, one for each lane, known when compiling. */
#define TIMES(...) ((limbs){__VA_ARGS__})
#define TIMES_ALL(factor) ((limbs){0} + (factor))

#ifdef CB_CHECK
CB_INLINE doubles size_of(limbs a) {
    return (doubles)((integers) __builtin_convertvector(a, doubles) & INT64_MAX);
}

CB_INLINE void require_at_most(doubles size, doubles limit) {
    const integers fits = size <= limit;
    assert(fits[0] & fits[1] & fits[2] & fits[3] & fits[LANES - 4] & fits[LANES - 3] &
           fits[LANES - 2] & fits[LANES - 1]);
}

CB_INLINE doubles larger(doubles a, doubles b) {
    const integers is_a = a > b;
    return (doubles)(((integers)a & is_a) | ((integers)b & ~is_a));
}

static inline void vfe_check(const vfe *a) {
    EACH_LIMB(i) {
        require_at_most(size_of(a->limb[i]), a->bound[i]);
        require_at_most(a->bound[i], (doubles){0} + limb_capacity(i));
    }
}
#endif

/* Hides a secret's few possible values from the compiler, which might branch on them. */
CB_INLINE integers opaque_lanes(integers a) {
#if LANES == 4 || defined(__AVX512F__)
    __asm__("" : "+v"(a));
#else
    __asm__("" : "+m"(a));
#endif
    return a;
}

/* Bits [from, from + count) of a number of VFE_WORDS words, for count < 64. */
CB_INLINE int64_t bits_of(const uint64_t *words, int from, int count) {
    const int at = from / 64;
    const uint128 pair =
        (uint128)(at + 1 < VFE_WORDS ? words[at + 1] : 0) << 64 | (at < VFE_WORDS ? words[at] : 0);
    return (int64_t)((uint64_t)(pair >> from % 64) & (((uint64_t)1 << count) - 1));
}

#ifdef __clang__
#define PICK_LANES(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PICK_LANES(a, b, ...) __builtin_shuffle(a, b, (integers){__VA_ARGS__})
#endif

/* LANES field elements side by side, one vector for each limb, for the tuned kernels. Include a
 * curve's parameters first. Constant time. Any output may alias any input.
 *
 * A product is *wide*. Small combinations of wide elements may be formed before `vfe_carry` makes
 * them fit to multiply. The checking build keeps with each limb the largest size that any input
 * could give it, and asserts that no such limb overflows or rounds: one run proves a formula. */
#pragma once

#include "field/intrinsics.h"

#define DIVSTEP_WORDS ((FE_BITS + 63) / 64)
#include "field/integers/divsteps_fixed.h"

#ifndef LANES
#define LANES 4
#endif

enum { FE_WORDS = DIVSTEP_WORDS, FE_BYTES = (FE_BITS + 7) / 8 };
static const uint64_t FE_MODULUS[FE_WORDS] = {WORDS_OF_P};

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

static void vfe_check(const vfe *a);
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

/* Bits [from, from + count) of a number of FE_WORDS words, for count < 64. */
CB_INLINE int64_t bits_of(const uint64_t *words, int from, int count) {
    const int at = from / 64;
    const uint128 pair =
        (uint128)(at + 1 < FE_WORDS ? words[at + 1] : 0) << 64 | (at < FE_WORDS ? words[at] : 0);
    return (int64_t)((uint64_t)(pair >> from % 64) & (((uint64_t)1 << count) - 1));
}

#ifdef WITH_IFMA
#include "field/simd/ifma.h"
#elif defined(WITH_AVX2)
#include "field/simd/avx2.h"
#else
#include "field/simd/fma.h"
#endif

#ifdef CB_CHECK
static void vfe_check(const vfe *a) {
    EACH_LIMB(i) {
        require_at_most(size_of(a->limb[i]), a->bound[i]);
        require_at_most(a->bound[i], (doubles){0} + limb_capacity(i));
    }
}
#endif

/* r = a + factors b. */
VFE_INLINE void vfe_add_times(vfe *r, const vfe *a, limbs factors, const vfe *b) {
    EACH_LIMB(i) {
        r->limb[i] = limbs_add_times(a->limb[i], factors, b->limb[i]);
        BOUNDS(r->bound[i] = a->bound[i] + size_of(factors) * b->bound[i];)
    }
    BOUNDS(vfe_check(r);)
}

VFE_INLINE void vfe_times(vfe *r, limbs factors, const vfe *a) {
    EACH_LIMB(i) {
        r->limb[i] = factors * a->limb[i];
        BOUNDS(r->bound[i] = size_of(factors) * a->bound[i];)
    }
    BOUNDS(vfe_check(r);)
}

VFE_INLINE void vfe_add(vfe *r, const vfe *a, const vfe *b) {
    EACH_LIMB(i) {
        r->limb[i] = a->limb[i] + b->limb[i];
        BOUNDS(r->bound[i] = a->bound[i] + b->bound[i];)
    }
    BOUNDS(vfe_check(r);)
}

VFE_INLINE void vfe_sub(vfe *r, const vfe *a, const vfe *b) {
    EACH_LIMB(i) {
        r->limb[i] = a->limb[i] - b->limb[i];
        BOUNDS(r->bound[i] = a->bound[i] + b->bound[i];)
    }
    BOUNDS(vfe_check(r);)
}

/* r = a in the lanes where the mask is all ones, and b where it is 0. */
VFE_INLINE void vfe_select(vfe *r, integers mask, const vfe *a, const vfe *b) {
    EACH_LIMB(i) {
        r->limb[i] = limbs_select(mask, a->limb[i], b->limb[i]);
        BOUNDS(r->bound[i] = larger(a->bound[i], b->bound[i]);)
    }
}

/* r = table[index - 1], or `zeroth` for index 0, reading all of them. */
VFE_INLINE void vfe_look_up(vfe *r, const vfe *zeroth, const vfe *table, int count, int index) {
    const integers wanted = opaque_lanes((integers){0} + index);
    integers found[LIMBS], position = {0};
    EACH_LIMB(i) {
        found[i] = (integers)zeroth->limb[i] & (wanted == position);
        BOUNDS(r->bound[i] = zeroth->bound[i];)
    }
#pragma GCC unroll 2
    for (int entry = 0; entry < count; entry++) {
        position += 1;
        const integers mask = opaque_lanes(wanted == position);
        EACH_LIMB(i) {
            found[i] |= (integers)table[entry].limb[i] & mask;
            BOUNDS(r->bound[i] = larger(r->bound[i], table[entry].bound[i]);)
        }
    }
    EACH_LIMB(i) {
        r->limb[i] = (limbs)found[i];
    }
}

#ifdef __clang__
#define PICK_LANES(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PICK_LANES(a, b, ...) __builtin_shuffle(a, b, (integers){__VA_ARGS__})
#endif

/* Each lane of r is the named one of a, or of b from LANES upwards. */
#define VFE_MERGE(r, a, b, ...)                                                                    \
    EACH_LIMB(each) {                                                                              \
        (r)->limb[each] = PICK_LANES((a)->limb[each], (b)->limb[each], __VA_ARGS__);               \
        BOUNDS((r)->bound[each] = PICK_LANES((a)->bound[each], (b)->bound[each], __VA_ARGS__);)    \
    }
#define VFE_SHUFFLE(r, a, ...) VFE_MERGE(r, a, a, __VA_ARGS__)

#if LANES == 4
/* Spelt out, since gcc would take the slower vpermpd. */
VFE_INLINE void vfe_repeat_low_half(vfe *r, const vfe *a) {
    EACH_LIMB(i) {
        __asm__("vinsertf128 $1, %x1, %1, %0" : "=x"(r->limb[i]) : "x"(a->limb[i]));
        BOUNDS(r->bound[i] = PICK_LANES(a->bound[i], a->bound[i], 0, 1, 0, 1);)
    }
}
#endif

/* Carried, from one number below 2^FE_BITS for each lane. */
CB_OUT_OF_LINE void vfe_from_words(vfe *r, const uint64_t *const words[LANES]) {
    EACH_LIMB(i) {
        const int count = (i + 1 < LIMBS ? limb_offset(i + 1) : FE_BITS) - limb_offset(i);
        limbs each = {0};
        UNROLL for (int lane = 0; lane < LANES; lane++) {
            each[lane] = (limb)bits_of(words[lane], limb_offset(i), count) * limb_unit(i);
        }
        r->limb[i] = each;
        BOUNDS(r->bound[i] = (doubles){0} + (double)((int64_t)1 << count) * (double)limb_unit(i);)
    }
    vfe_carry(r, r);
}
#define VFE_FROM_WORDS(r, ...) vfe_from_words(r, (const uint64_t *const[LANES]){__VA_ARGS__})

static const uint64_t WORDS_ZERO[FE_WORDS] = {0}, WORDS_ONE[FE_WORDS] = {1};

/* The residue below p of one lane of a carried element. */
CB_OUT_OF_LINE void vfe_to_words(uint64_t r[FE_WORDS], const vfe *a, int lane) {
    signed62 value;
    int128 sum = 0;
    BOUNDS(double size = 0;)
    UNROLL for (int at = 0; at < DIVSTEP_LIMBS; at++) {
        EACH_LIMB(i) {
            if (limb_offset(i) / DIVSTEP_BITS != at)
                continue;
            const int64_t scale = (int64_t)1 << limb_offset(i) % DIVSTEP_BITS;
            sum += (int128)(int64_t)(a->limb[i][lane] / limb_unit(i)) * scale;
            BOUNDS(size += __builtin_ldexp(a->bound[i][lane] / limb_unit(i), limb_offset(i));)
        }
        value.limb[at] = (int64_t)((uint64_t)sum & (at + 1 < DIVSTEP_LIMBS ? DIVSTEP_MASK : ~0ULL));
        sum >>= DIVSTEP_BITS;
    }
    /* p is above 2^(FE_BITS - 1). */
    CB_REQUIRE(size <= __builtin_ldexp(1, FE_BITS + EXCESS_BITS));
    const signed62 modulus = signed62_from_words(FE_MODULUS);
    signed62_reduce(r, value, &modulus, EXCESS_BITS + 1);
}

/* Every lane of r is the inverse of one lane of the carried a. The inverse of 0 is 0. */
CB_OUT_OF_LINE void vfe_invert_lane(vfe *r, const vfe *a, int lane) {
    uint64_t words[FE_WORDS];
    const uint64_t *each[LANES];
    vfe_to_words(words, a, lane);
    divsteps_invert_fixed(words, words, FE_MODULUS);
    for (int i = 0; i < LANES; i++)
        each[i] = words;
    vfe_from_words(r, each);
}

/* The carried product, for use outside the main loops. */
CB_OUT_OF_LINE void vfe_mul_carried(vfe *r, const vfe *a, const vfe *b) {
    vfe_mul(r, a, b);
    vfe_carry(r, r);
}

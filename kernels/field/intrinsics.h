/* The intrinsics up to AVX2 and FMA. <immintrin.h> declares all of AVX-512 too, which takes longer
 * to compile than most kernels, so its parts are included under its own guard where they suffice.
 */
#pragma once

#include <smmintrin.h>
#include <wmmintrin.h>

#if defined(__AVX512F__) || defined(__VPCLMULQDQ__) || defined(__GFNI__) ||                        \
    defined(_IMMINTRIN_H_INCLUDED) || defined(__IMMINTRIN_H)
#include <immintrin.h>
#elif defined(__AVX__)
/* GCC's guard, then Clang's. */
#define _IMMINTRIN_H_INCLUDED /* NOLINT(bugprone-reserved-identifier) */
#define __IMMINTRIN_H         /* NOLINT(bugprone-reserved-identifier) */
#include <avxintrin.h>

#include <avx2intrin.h>
#include <fmaintrin.h>
#undef _IMMINTRIN_H_INCLUDED
#undef __IMMINTRIN_H
#endif

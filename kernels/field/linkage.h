/* Whether field operations are inlined, or are functions that go from memory to memory as in Longa
 * and Gebotys. Their ablations need them whole, and with the standard calling convention. */
#pragma once

#include "field/common.h"

#if !defined(FE_OUT_OF_LINE)
#define FE_OPERATION CB_INLINE
#elif defined(__clang__)
#define FE_OPERATION static __attribute__((noinline, used, aligned(64)))
#else
#define FE_OPERATION static __attribute__((noipa, used, aligned(64)))
#endif

/* A merged operation keeps its parts in registers. FE_UNMERGED calls them one by one instead. */
#ifdef FE_UNMERGED
#define FE_MERGED CB_INLINE
#define FE_PART(merged, separate) separate
#else
#define FE_MERGED FE_OPERATION
#define FE_PART(merged, separate) merged
#endif

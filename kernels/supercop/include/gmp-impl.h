/* GMP's private header exists only where GMP was built. This has what its longlong.h asks for. */
#pragma once

#include <gmp.h>

#define W_TYPE_SIZE GMP_LIMB_BITS
#define LIKELY(condition) __builtin_expect((condition) != 0, 1)
#define UNLIKELY(condition) __builtin_expect((condition) != 0, 0)
#define ASSERT(condition) ((void)0)

typedef mp_limb_t UWtype, UDItype;
typedef mp_limb_signed_t DItype;
typedef unsigned int UHWtype, USItype;

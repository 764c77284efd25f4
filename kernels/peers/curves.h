/* The sizes and the group order of the curve that the catalogue names with -DCURVE_<ID>. */
#pragma once

#include <stdint.h>

#if defined(CURVE_B233)
enum { FIELD_BYTES = 30, SCALAR_BYTES = 30 };
static const uint64_t ORDER[] = {0x22031d2603cfe0d7, 0x0013e974e72f8a69, 0x0000000000000000,
                                 0x0000010000000000};
#elif defined(CURVE_B409)
enum { FIELD_BYTES = 52, SCALAR_BYTES = 52 };
static const uint64_t ORDER[] = {0x8164cd37d9a21173, 0x5fa47c3c9e052f83, 0xaad6a612f33307be,
                                 0x00000000000001e2, 0x0000000000000000, 0x0000000000000000,
                                 0x0000000001000000};
#elif defined(CURVE_K233)
enum { FIELD_BYTES = 30, SCALAR_BYTES = 29 };
static const uint64_t ORDER[] = {0x6efb1ad5f173abdf, 0x00069d5bb915bcd4, 0x0000000000000000,
                                 0x0000008000000000};
#elif defined(CURVE_K409)
enum { FIELD_BYTES = 52, SCALAR_BYTES = 51 };
static const uint64_t ORDER[] = {0x4b5c83b8e01e5fcf, 0x557d5ed3e3e7ca5b, 0x83b2d4ea20400ec4,
                                 0xfffffffffffffe5f, 0xffffffffffffffff, 0xffffffffffffffff,
                                 0x00000000007fffff};
#elif defined(CURVE_EDWARDS25519)
enum { FIELD_BYTES = 32, SCALAR_BYTES = 32 };
static const uint64_t ORDER[] = {0x5812631a5cf5d3ed, 0x14def9dea2f79cd6, 0x0000000000000000,
                                 0x1000000000000000};
#else
#include "curve/prime_order_parameters.h"
enum { FIELD_BYTES = (FE_BITS + 7) / 8, SCALAR_BYTES = FIELD_BYTES };
static const uint64_t ORDER[] = {WORDS_OF_N};
#endif

enum { POINT_BYTES = 2 * FIELD_BYTES, SCALAR_WORDS = (SCALAR_BYTES + 7) / 8 };

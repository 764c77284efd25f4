/* The order of the prime subgroup of the curve that CURVE_<ID> names, as words from the lowest. */
#pragma once

#include <stdint.h>

#if defined(CURVE_P192)
#define WORDS_OF_ORDER 0x146bc9b1b4d22831, 0xffffffff99def836, 0xffffffffffffffff
#elif defined(CURVE_P224)
#define WORDS_OF_ORDER                                                                             \
    0x13dd29455c5c2a3d, 0xffff16a2e0b8f03e, 0xffffffffffffffff, 0x00000000ffffffff
#elif defined(CURVE_P256)
#define WORDS_OF_ORDER                                                                             \
    0xf3b9cac2fc632551, 0xbce6faada7179e84, 0xffffffffffffffff, 0xffffffff00000000
#elif defined(CURVE_SECP256K1)
#define WORDS_OF_ORDER                                                                             \
    0xbfd25e8cd0364141, 0xbaaedce6af48a03b, 0xfffffffffffffffe, 0xffffffffffffffff
#elif defined(CURVE_BRAINPOOLP320R1)
#define WORDS_OF_ORDER                                                                             \
    0x8691555b44c59311, 0x2d482ec7ee8658e9, 0xf98fcfa5b68f12a3, 0xe13c785ed201e065,                \
        0xd35e472036bc4fb7
#elif defined(CURVE_P384)
#define WORDS_OF_ORDER                                                                             \
    0xecec196accc52973, 0x581a0db248b0a77a, 0xc7634d81f4372ddf, 0xffffffffffffffff,                \
        0xffffffffffffffff, 0xffffffffffffffff
#elif defined(CURVE_BRAINPOOLP512R1)
#define WORDS_OF_ORDER                                                                             \
    0xb58796829ca90069, 0x1db1d381085ddadd, 0x418661197fac1047, 0x553e5c414ca92619,                \
        0xd6639cca70330870, 0xcb308db3b3c9d20e, 0x3fd4e6ae33c9fc07, 0xaadd9db8dbe9c48b
#elif defined(CURVE_P521)
#define WORDS_OF_ORDER                                                                             \
    0xbb6fb71e91386409, 0x3bb5c9b8899c47ae, 0x7fcc0148f709a5d0, 0x51868783bf2f966b,                \
        0xfffffffffffffffa, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff,            \
        0x00000000000001ff
#elif defined(CURVE_13318)
#define WORDS_OF_ORDER                                                                             \
    0xeb7d12dc4dc2cbe3, 0xf4f654f83deb8d16, 0x0000000000000000, 0x8000000000000000
#elif defined(CURVE_EDWARDS25519)
#define WORDS_OF_ORDER                                                                             \
    0x5812631a5cf5d3ed, 0x14def9dea2f79cd6, 0x0000000000000000, 0x1000000000000000
#elif defined(CURVE_TED256189)
#define WORDS_OF_ORDER                                                                             \
    0x9da0c73c6565e08d, 0x304447e4b9c528a5, 0x0000000000000000, 0x4000000000000000
#elif defined(CURVE_JAC256189)
#define WORDS_OF_ORDER                                                                             \
    0x50d2ffe01b869d35, 0xcc6bd10647eac1cb, 0x9999999999999999, 0x1999999999999999
#elif defined(CURVE_TED1271GLS)
#define WORDS_OF_ORDER                                                                             \
    0xce9b68e3b09e01a5, 0xa6261414c0dc87d3, 0xffffffffffffffff, 0x0fffffffffffffff
#elif defined(CURVE_JAC1271GLS)
#define WORDS_OF_ORDER                                                                             \
    0x0e79156d8ba3caf5, 0x09c5f010948d9d93, 0xfffffffffffffffe, 0x3fffffffffffffff
#elif defined(CURVE_B233)
#define WORDS_OF_ORDER                                                                             \
    0x22031d2603cfe0d7, 0x0013e974e72f8a69, 0x0000000000000000, 0x0000010000000000
#elif defined(CURVE_B409)
#define WORDS_OF_ORDER                                                                             \
    0x8164cd37d9a21173, 0x5fa47c3c9e052f83, 0xaad6a612f33307be, 0x00000000000001e2,                \
        0x0000000000000000, 0x0000000000000000, 0x0000000001000000
#elif defined(CURVE_K233)
#define WORDS_OF_ORDER                                                                             \
    0x6efb1ad5f173abdf, 0x00069d5bb915bcd4, 0x0000000000000000, 0x0000008000000000
#elif defined(CURVE_K409)
#define WORDS_OF_ORDER                                                                             \
    0x4b5c83b8e01e5fcf, 0x557d5ed3e3e7ca5b, 0x83b2d4ea20400ec4, 0xfffffffffffffe5f,                \
        0xffffffffffffffff, 0xffffffffffffffff, 0x00000000007fffff
#elif defined(CURVE_2251)
#define WORDS_OF_ORDER                                                                             \
    0x00bef3b9abb767e1, 0xf3e3aa131a2e1a82, 0xffffffffffffffff, 0x01ffffffffffffff
#else
#error "needs CURVE_<ID>"
#endif

static const uint64_t CURVE_ORDER[] = {WORDS_OF_ORDER};

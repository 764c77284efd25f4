/* The fields and curves of the tuned kernels on vectors. The catalogue names the curve. A prime is
 * 2^FE_BITS - FOLD where FOLD is defined. Numbers are words from the lowest. */
#pragma once

#if defined(CURVE_25519) || defined(CURVE_EDWARDS25519) || defined(CURVE_13318)
#define FE_BITS 255
#define FOLD 19
#define WORDS_OF_P 0xffffffffffffffed, 0xffffffffffffffff, 0xffffffffffffffff, 0x7fffffffffffffff
#elif defined(CURVE_TED256189)
#define FE_BITS 256
#define FOLD 189
#define WORDS_OF_P 0xffffffffffffff43, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff
#else
#include "curve/prime_order_parameters.h"
#endif

#if defined(CURVE_EDWARDS25519)
#define ORDER_BITS 253
#define WORDS_OF_N 0x5812631a5cf5d3ed, 0x14def9dea2f79cd6, 0x0, 0x1000000000000000
#define WORDS_OF_2D 0xebd69b9426b2f159, 0xe0149a8283b156, 0x198e80f2eef3d130, 0x2406d9dc56dffce7
#elif defined(CURVE_TED256189)
#define ORDER_BITS 255
#define WORDS_OF_N 0x9da0c73c6565e08d, 0x304447e4b9c528a5, 0x0, 0x4000000000000000
#define WORDS_OF_2D 716
#elif defined(CURVE_13318)
#define WORDS_OF_B 13318
#define WORDS_OF_ORDER 0xeb7d12dc4dc2cbe3, 0xf4f654f83deb8d16, 0x0, 0x8000000000000000
#elif defined(CURVE_P521)
#define FOLD 1
#elif defined(CURVE_BRAINPOOLP512R1)
/* (x, y) -> (z^2 x, z^3 y) maps the curve to one with a = -3. */
#define WORDS_OF_Z                                                                                 \
    0xb0f35dbd29d922ab, 0xfea2220f01eba5ee, 0x85c3f1d2a64e3be8, 0xe585d90bce13761f,                \
        0xe60a80bedb212b64, 0x6e27695716054092, 0x9782136f0f2d3ba0, 0x12ee58e6764838b6
#endif

#ifndef ORDER_BITS
#define ORDER_BITS FE_BITS
#endif

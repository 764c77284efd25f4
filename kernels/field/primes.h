/* The prime of the curve that the catalogue names with -DCURVE_<ID>, as words from the lowest. It
 * is 2^FE_BITS - FOLD where FOLD is defined. */
#pragma once

#if defined(CURVE_25519) || defined(CURVE_EDWARDS25519) || defined(CURVE_13318)
#define FE_BITS 255
#define FOLD 19
#define WORDS_OF_P 0xffffffffffffffed, 0xffffffffffffffff, 0xffffffffffffffff, 0x7fffffffffffffff
#elif defined(CURVE_TED256189)
#define FE_BITS 256
#define FOLD 189
#define WORDS_OF_P 0xffffffffffffff43, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff
#elif defined(CURVE_P192)
#define FE_BITS 192
#define WORDS_OF_P 0xffffffffffffffff, 0xfffffffffffffffe, 0xffffffffffffffff
#elif defined(CURVE_P224)
#define FE_BITS 224
#define WORDS_OF_P 0x0000000000000001, 0xffffffff00000000, 0xffffffffffffffff, 0x00000000ffffffff
#elif defined(CURVE_P256)
#define FE_BITS 256
#define WORDS_OF_P 0xffffffffffffffff, 0x00000000ffffffff, 0x0000000000000000, 0xffffffff00000001
#elif defined(CURVE_SECP256K1)
#define FE_BITS 256
#define WORDS_OF_P 0xfffffffefffffc2f, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff
#elif defined(CURVE_BRAINPOOLP320R1)
#define FE_BITS 320
#define WORDS_OF_P                                                                                 \
    0xfcd412b1f1b32e27, 0x4f92b9ec7893ec28, 0xf98fcfa6f6f40def, 0xe13c785ed201e065,                \
        0xd35e472036bc4fb7
#elif defined(CURVE_P384)
#define FE_BITS 384
#define WORDS_OF_P                                                                                 \
    0x00000000ffffffff, 0xffffffff00000000, 0xfffffffffffffffe, 0xffffffffffffffff,                \
        0xffffffffffffffff, 0xffffffffffffffff
#elif defined(CURVE_BRAINPOOLP512R1)
#define FE_BITS 512
#define WORDS_OF_P                                                                                 \
    0x28aa6056583a48f3, 0x2881ff2f2d82c685, 0xaecda12ae6a380e6, 0x7d4d9b009bc66842,                \
        0xd6639cca70330871, 0xcb308db3b3c9d20e, 0x3fd4e6ae33c9fc07, 0xaadd9db8dbe9c48b
#elif defined(CURVE_P521)
#define FE_BITS 521
#define FOLD 1
#define WORDS_OF_P                                                                                 \
    0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff,                \
        0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff,            \
        0x00000000000001ff
#else
#error "needs CURVE_<ID>, for a curve over a prime field"
#endif

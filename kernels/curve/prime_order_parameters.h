/* The parameters of y^2 = x^3 + a x + b, as words from the lowest. The catalogue names the curve.
 */
#pragma once

#if defined(CURVE_P192)
#define FE_BITS 192
#define WORDS_OF_P 0xffffffffffffffff, 0xfffffffffffffffe, 0xffffffffffffffff
#define WORDS_OF_A 0xfffffffffffffffc, 0xfffffffffffffffe, 0xffffffffffffffff
#define WORDS_OF_B 0xfeb8deecc146b9b1, 0x0fa7e9ab72243049, 0x64210519e59c80e7
#define WORDS_OF_N 0x146bc9b1b4d22831, 0xffffffff99def836, 0xffffffffffffffff
#elif defined(CURVE_P224)
#define FE_BITS 224
#define WORDS_OF_P 0x0000000000000001, 0xffffffff00000000, 0xffffffffffffffff, 0x00000000ffffffff
#define WORDS_OF_A 0xfffffffffffffffe, 0xfffffffeffffffff, 0xffffffffffffffff, 0x00000000ffffffff
#define WORDS_OF_B 0x270b39432355ffb4, 0x5044b0b7d7bfd8ba, 0x0c04b3abf5413256, 0x00000000b4050a85
#define WORDS_OF_N 0x13dd29455c5c2a3d, 0xffff16a2e0b8f03e, 0xffffffffffffffff, 0x00000000ffffffff
#elif defined(CURVE_P256)
#define FE_BITS 256
#define WORDS_OF_P 0xffffffffffffffff, 0x00000000ffffffff, 0x0000000000000000, 0xffffffff00000001
#define WORDS_OF_A 0xfffffffffffffffc, 0x00000000ffffffff, 0x0000000000000000, 0xffffffff00000001
#define WORDS_OF_B 0x3bce3c3e27d2604b, 0x651d06b0cc53b0f6, 0xb3ebbd55769886bc, 0x5ac635d8aa3a93e7
#define WORDS_OF_N 0xf3b9cac2fc632551, 0xbce6faada7179e84, 0xffffffffffffffff, 0xffffffff00000000
#elif defined(CURVE_SECP256K1)
#define FE_BITS 256
#define WORDS_OF_P 0xfffffffefffffc2f, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff
#define WORDS_OF_A 0x0000000000000000
#define WORDS_OF_B 0x0000000000000007
#define WORDS_OF_N 0xbfd25e8cd0364141, 0xbaaedce6af48a03b, 0xfffffffffffffffe, 0xffffffffffffffff
#elif defined(CURVE_BRAINPOOLP320R1)
#define FE_BITS 320
#define WORDS_OF_P                                                                                 \
    0xfcd412b1f1b32e27, 0x4f92b9ec7893ec28, 0xf98fcfa6f6f40def, 0xe13c785ed201e065,                \
        0xd35e472036bc4fb7
#define WORDS_OF_A                                                                                 \
    0x92f375a97d860eb4, 0x66190eb085ffa9f4, 0xa2a73513f5eb79da, 0x83ccebd46d3f3bb8,                \
        0x3ee30b568fbab0f8
#define WORDS_OF_B                                                                                 \
    0x6f5eb4ac8fb1f1a6, 0xcc31dccd88453981, 0xe13f41349554b49a, 0xd3ad198640688a6f,                \
        0x520883949dfdbc42
#define WORDS_OF_N                                                                                 \
    0x8691555b44c59311, 0x2d482ec7ee8658e9, 0xf98fcfa5b68f12a3, 0xe13c785ed201e065,                \
        0xd35e472036bc4fb7
#elif defined(CURVE_P384)
#define FE_BITS 384
#define WORDS_OF_P                                                                                 \
    0x00000000ffffffff, 0xffffffff00000000, 0xfffffffffffffffe, 0xffffffffffffffff,                \
        0xffffffffffffffff, 0xffffffffffffffff
#define WORDS_OF_A                                                                                 \
    0x00000000fffffffc, 0xffffffff00000000, 0xfffffffffffffffe, 0xffffffffffffffff,                \
        0xffffffffffffffff, 0xffffffffffffffff
#define WORDS_OF_B                                                                                 \
    0x2a85c8edd3ec2aef, 0xc656398d8a2ed19d, 0x0314088f5013875a, 0x181d9c6efe814112,                \
        0x988e056be3f82d19, 0xb3312fa7e23ee7e4
#define WORDS_OF_N                                                                                 \
    0xecec196accc52973, 0x581a0db248b0a77a, 0xc7634d81f4372ddf, 0xffffffffffffffff,                \
        0xffffffffffffffff, 0xffffffffffffffff
#elif defined(CURVE_BRAINPOOLP512R1)
#define FE_BITS 512
#define WORDS_OF_P                                                                                 \
    0x28aa6056583a48f3, 0x2881ff2f2d82c685, 0xaecda12ae6a380e6, 0x7d4d9b009bc66842,                \
        0xd6639cca70330871, 0xcb308db3b3c9d20e, 0x3fd4e6ae33c9fc07, 0xaadd9db8dbe9c48b
#define WORDS_OF_A                                                                                 \
    0xe7c1ac4d77fc94ca, 0x7f1117a72bf2c7b9, 0x0a2ef1c98b9ac8b5, 0x2ded5d5aa8253aa1,                \
        0xa83441caea9863bc, 0x94cbdd8d3df91610, 0xe2327145ac234cc5, 0x7830a3318b603b89
#define WORDS_OF_B                                                                                 \
    0x2809bd638016f723, 0x984050b75ebae5dd, 0x77fc94cadc083e67, 0x2bf2c7b9e7c1ac4d,                \
        0x8b9ac8b57f1117a7, 0xa8253aa10a2ef1c9, 0xea9863bc2ded5d5a, 0x3df91610a83441ca
#define WORDS_OF_N                                                                                 \
    0xb58796829ca90069, 0x1db1d381085ddadd, 0x418661197fac1047, 0x553e5c414ca92619,                \
        0xd6639cca70330870, 0xcb308db3b3c9d20e, 0x3fd4e6ae33c9fc07, 0xaadd9db8dbe9c48b
#elif defined(CURVE_P521)
#define FE_BITS 521
#define WORDS_OF_P                                                                                 \
    0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff,                \
        0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff,            \
        0x00000000000001ff
#define WORDS_OF_A                                                                                 \
    0xfffffffffffffffc, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff,                \
        0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff,            \
        0x00000000000001ff
#define WORDS_OF_B                                                                                 \
    0xef451fd46b503f00, 0x3573df883d2c34f1, 0x1652c0bd3bb1bf07, 0x56193951ec7e937b,                \
        0xb8b489918ef109e1, 0xa2da725b99b315f3, 0x929a21a0b68540ee, 0x953eb9618e1c9a1f,            \
        0x0000000000000051
#define WORDS_OF_N                                                                                 \
    0xbb6fb71e91386409, 0x3bb5c9b8899c47ae, 0x7fcc0148f709a5d0, 0x51868783bf2f966b,                \
        0xfffffffffffffffa, 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff,            \
        0x00000000000001ff
#endif

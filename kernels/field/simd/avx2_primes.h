/* The primes of field/simd/avx2.h, in signed limbs. INVERSE is -1 / p modulo 2^RADIX_BITS, and
 * QUOTIENT is (1 + INVERSE p) / 2^RADIX_BITS. Products hold COLUMNS sums in registers at once. */
#pragma once

#if defined(CURVE_P384)
enum { RADIX_BITS = 29, LIMBS = 14, COLUMNS = 9, INVERSE = 1 };
static const int32_t PRIME[LIMBS] = {
    [0] = -1, [1] = (1 << 3), [3] = -(1 << 9), [4] = -(1 << 12), [13] = (1 << 7)};
static const int32_t QUOTIENT[LIMBS] = {
    [0] = (1 << 3), [2] = -(1 << 9), [3] = -(1 << 12), [12] = (1 << 7)};
#elif defined(CURVE_BRAINPOOLP512R1)
enum { RADIX_BITS = 29, LIMBS = 18, COLUMNS = 9, INVERSE = -41291835 };
static const int32_t PRIME[LIMBS] = {-130397965, 89326259,  11641162,   67001947,   -133275000,
                                     -258641070, 17480503,  1276109,    -243446373, -209610684,
                                     -174528717, 127116318, -217523397, 83756006,   -207963953,
                                     -124688389, -38216726, 349933};
static const int32_t QUOTIENT[LIMBS] = {-238405324, -260677894, -92608618, -209180480, 187282670,
                                        -22481962,  -77343500,  131198435, -245146424, 12813872,
                                        95428629,   192584416,  36831797,  33434838,   -46175910,
                                        123536936,  -29032161,  -26914};
#elif defined(CURVE_P521)
enum { RADIX_BITS = 28, LIMBS = 19, COLUMNS = 10, INVERSE = 1 };
static const int32_t PRIME[LIMBS] = {[0] = -1, [18] = (1 << 17)};
static const int32_t QUOTIENT[LIMBS] = {[17] = (1 << 17)};
#else
#error "needs CURVE_<ID>, for a curve with a field in 32-bit lanes"
#endif

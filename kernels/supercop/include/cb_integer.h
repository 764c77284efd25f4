/* The functions of SUPERCOP's integer headers, for the type CB_INTEGER. Constant time.
 * A test comes as NAME_01, which gives 1 or 0, and as NAME_mask, which gives all ones or 0.
 * No header here may declare POSIX's names: implementations have their own `select`. */
#include "cb_words.h"

#define CB_PASTE(type, name) type##_##name
#define CB_EXPAND(type, name) CB_PASTE(type, name)
#define CB_OWN(name) CB_EXPAND(CB_INTEGER, name)
#define CB_FUNCTION __attribute__((unused)) static __inline__
#define CB_BITS (8 * sizeof(CB_INTEGER))
#define CB_ALL_BITS (~(uint64_t)0 >> (64 - CB_BITS))
/* A word whose unsigned order is the type's own. */
#define CB_ORDERED(x) ((uint64_t)(x) ^ (uint64_t)CB_INTEGER_SIGNED << 63)
#define CB_TEST(name, parameters, bit)                                                             \
    CB_FUNCTION CB_INTEGER CB_OWN(name##_01) parameters {                                          \
        return (CB_INTEGER)cb_word_opaque(bit);                                                    \
    }                                                                                              \
    CB_FUNCTION CB_INTEGER CB_OWN(name##_mask) parameters {                                        \
        return (CB_INTEGER)(0 - cb_word_opaque(bit));                                              \
    }

CB_FUNCTION CB_INTEGER CB_OWN(load)(const unsigned char *bytes) {
    CB_INTEGER x;
    __builtin_memcpy(&x, bytes, sizeof x);
    return x;
}

CB_FUNCTION void CB_OWN(store)(unsigned char *bytes, CB_INTEGER x) {
    __builtin_memcpy(bytes, &x, sizeof x);
}

CB_FUNCTION CB_INTEGER CB_OWN(load_bigendian)(const unsigned char *bytes) {
    return (CB_INTEGER)(__builtin_bswap64((uint64_t)CB_OWN(load)(bytes)) >> (64 - CB_BITS));
}

CB_FUNCTION void CB_OWN(store_bigendian)(unsigned char *bytes, CB_INTEGER x) {
    CB_OWN(store)(bytes, (CB_INTEGER)(__builtin_bswap64((uint64_t)x) >> (64 - CB_BITS)));
}

CB_FUNCTION CB_INTEGER CB_OWN(shlmod)(CB_INTEGER x, CB_INTEGER places) {
    return (CB_INTEGER)((uint64_t)x << (places & (CB_BITS - 1)));
}

CB_FUNCTION CB_INTEGER CB_OWN(shrmod)(CB_INTEGER x, CB_INTEGER places) {
    return (CB_INTEGER)(x >> (places & (CB_BITS - 1)));
}

CB_TEST(bottombit, (CB_INTEGER x), (uint64_t)x & 1)
CB_TEST(topbit, (CB_INTEGER x), (uint64_t)x >> (CB_BITS - 1) & 1)
CB_TEST(bitmod, (CB_INTEGER x, CB_INTEGER place), (uint64_t)CB_OWN(shrmod)(x, place) & 1)
CB_TEST(bitinrangepublicpos, (CB_INTEGER x, CB_INTEGER place), (uint64_t)(x >> place) & 1)
CB_TEST(zero, (CB_INTEGER x), cb_word_below((uint64_t)x, 1))
CB_TEST(nonzero, (CB_INTEGER x), cb_word_below(0, (uint64_t)x))
CB_TEST(equal, (CB_INTEGER x, CB_INTEGER y), cb_word_below((uint64_t)(x ^ y), 1))
CB_TEST(unequal, (CB_INTEGER x, CB_INTEGER y), cb_word_below(0, (uint64_t)(x ^ y)))
CB_TEST(smaller, (CB_INTEGER x, CB_INTEGER y), cb_word_below(CB_ORDERED(x), CB_ORDERED(y)))
CB_TEST(leq, (CB_INTEGER x, CB_INTEGER y), 1 ^ cb_word_below(CB_ORDERED(y), CB_ORDERED(x)))
#if CB_INTEGER_SIGNED
CB_TEST(negative, (CB_INTEGER x), (uint64_t)x >> 63)
CB_TEST(positive, (CB_INTEGER x), cb_word_below(CB_ORDERED(0), CB_ORDERED(x)))
#endif

CB_FUNCTION CB_INTEGER CB_OWN(min)(CB_INTEGER x, CB_INTEGER y) {
    return (CB_INTEGER)(x ^ ((x ^ y) & CB_OWN(smaller_mask)(y, x)));
}

CB_FUNCTION CB_INTEGER CB_OWN(max)(CB_INTEGER x, CB_INTEGER y) {
    return (CB_INTEGER)(x ^ y ^ CB_OWN(min)(x, y));
}

CB_FUNCTION void CB_OWN(minmax)(CB_INTEGER *low, CB_INTEGER *high) {
    const CB_INTEGER x = *low, y = *high;
    *low = CB_OWN(min)(x, y);
    *high = CB_OWN(max)(x, y);
}

CB_FUNCTION int CB_OWN(ones_num)(CB_INTEGER x) {
    return cb_word_ones((uint64_t)x & CB_ALL_BITS);
}

CB_FUNCTION int CB_OWN(bottomzeros_num)(CB_INTEGER x) {
    return cb_word_ones(~(uint64_t)x & ((uint64_t)x - 1) & CB_ALL_BITS);
}

#undef CB_INTEGER
#undef CB_INTEGER_SIGNED

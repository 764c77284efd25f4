/* The least that SUPERCOP links into every implementation. Weak, since some bring their own. */
#include "harness/kernel.h"
#include "supercop/include/cb_words.h"
#include "supercop/include/crypto_declassify.h"
#include "supercop/include/crypto_verify_16.h"
#include "supercop/include/crypto_verify_32.h"

static int compare(const unsigned char *x, const unsigned char *y, size_t count) {
    uint64_t differences = 0;
    for (size_t i = 0; i < count; i++)
        differences |= x[i] ^ y[i];
    return -(int)cb_word_below(0, differences);
}

__attribute__((weak)) int crypto_verify_16(const unsigned char *x, const unsigned char *y) {
    return compare(x, y, crypto_verify_16_BYTES);
}

__attribute__((weak)) int crypto_verify_32(const unsigned char *x, const unsigned char *y) {
    return compare(x, y, crypto_verify_32_BYTES);
}

__attribute__((weak)) void crypto_declassify(const void *bytes, unsigned long long count) {
    cb_declassify(bytes, count);
}

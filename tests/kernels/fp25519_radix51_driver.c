/* Exposes the radix-2^51 field to ctypes, on raw limbs of the largest magnitude allowed. */
#include <string.h>

#include "field/fp25519/radix51_gmp.h"

void cb_report_library(const char *name, const char *version) {
    (void)name, (void)version;
}

static fe operand(const uint64_t *limbs) {
    fe a;
    memcpy(a.limb, limbs, sizeof a.limb);
    FE_SET_MAGNITUDE(&a, FE_MAX_MAGNITUDE);
    return a;
}

#define EXPOSE(name, ...)                                                                          \
    void name(uint8_t *r, const uint64_t *a_limbs, const uint64_t *b_limbs) {                      \
        fe a = operand(a_limbs), b = operand(b_limbs);                                             \
        (void)b;                                                                                   \
        fe_##name(&a, __VA_ARGS__);                                                                \
        fe_encode(r, &a);                                                                          \
    }

EXPOSE(mul, &a, &b)
EXPOSE(sqr, &a)
EXPOSE(add, &a, &b)
EXPOSE(sub_bounded, &a, &b, FE_MAX_MAGNITUDE)
EXPOSE(mul_small, &a, UINT32_MAX)
EXPOSE(negate, &a)
EXPOSE(carry, &a)
EXPOSE(invert, &a)
EXPOSE(invert_var, &a)

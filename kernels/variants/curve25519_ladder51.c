/* X25519 by the Montgomery ladder in radix 2^51, the method of Langley's code. Constant time. */
#include "field/fp25519/radix51.h"
#include "formula/montgomery25519.h"
#include "method/x25519_kernel.h"

static void multiply_all(void) {
    uint64_t clamped[FE_WORDS];
    clamp(clamped, scalars[0]);
    fe u;
    fe_from_words(&u, points[0]);
    montgomery low = {FE_ONE, FE_ZERO}, high = {u, FE_ONE};
    uint64_t swapped = 0;
    for (int i = 254; i >= 0; i--) {
        const uint64_t bit = clamped[i / 64] >> i % 64 & 1;
        fe_swap_if(&low.u, &high.u, -(bit ^ swapped));
        fe_swap_if(&low.w, &high.w, -(bit ^ swapped));
        swapped = bit;
        montgomery_ladder_step(&low, &high, &u);
    }
    /* The last bit is 0, so nothing is left to swap back. */
    fe_invert(&low.w, &low.w);
    fe_mul(&low.u, &low.u, &low.w);
    fe_to_words(products[0], &low.u);
}

#include <crypto_mb/x25519.h>

#include "peers/crypto_mb.h"
#include "peers/x25519_adapter.h"

static const char *library_start(void) {
    report_crypto_mb();
    return NULL;
}

static void multiply_all(void) {
    static uint8_t *const PRODUCTS[] = EACH_LANE(products);
    static const uint8_t *const SCALARS[] = EACH_LANE(scalars), *const POINTS[] = EACH_LANE(points);
    mbx_x25519_mb8(PRODUCTS, SCALARS, POINTS);
}

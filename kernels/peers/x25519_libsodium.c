#include "peers/libsodium.h"
#include "peers/x25519_adapter.h"

static void multiply_all(void) {
    /* A branch on the status would be a branch on the secret. */
    __attribute__((unused)) const int status =
        crypto_scalarmult_curve25519(products[0], scalars[0], points[0]);
}

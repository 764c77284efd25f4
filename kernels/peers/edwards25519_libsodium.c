#include "peers/adapter.h"
#include "peers/edwards_compressed.h"
#include "peers/libsodium.h"

static uint8_t loaded_scalar[SCALAR_BYTES], loaded_point[FIELD_BYTES], product[FIELD_BYTES];
static int status;

static bool library_load(size_t lane, const uint8_t *scalar, const uint8_t *point) {
    (void)lane;
    uint8_t compressed[FIELD_BYTES];
    if (!compress(compressed, point))
        return false;
    memcpy(loaded_point, compressed, FIELD_BYTES);
    reverse_bytes(loaded_scalar, scalar, SCALAR_BYTES);
    return true;
}

static void library_multiply(void) {
    status = crypto_scalarmult_ed25519_noclamp(product, loaded_scalar, loaded_point);
}

static bool library_store(size_t lane, uint8_t *point) {
    (void)lane;
    return status == 0 && decompress(point, product);
}

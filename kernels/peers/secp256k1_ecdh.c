#include "peers/adapter.h"
#include "peers/libsecp256k1.h"
#include "peers/sec1.h"

static secp256k1_pubkey loaded_point;
static uint8_t loaded_scalar[SCALAR_BYTES], product[POINT_BYTES];
static bool succeeded;

static bool library_load(size_t lane, const uint8_t *scalar, const uint8_t *point) {
    (void)lane;
    uint8_t encoded[SEC1_BYTES];
    secp256k1_pubkey parsed;
    sec1_encode(encoded, point);
    if (!secp256k1_ec_pubkey_parse(context, &parsed, encoded, SEC1_BYTES))
        return false;
    loaded_point = parsed;
    memcpy(loaded_scalar, scalar, SCALAR_BYTES);
    return true;
}

/* Takes the place of the hash function. */
static int keep_point(uint8_t *output, const uint8_t *x, const uint8_t *y, void *unused) {
    (void)unused;
    memcpy(output, x, FIELD_BYTES);
    memcpy(output + FIELD_BYTES, y, FIELD_BYTES);
    return 1;
}

static void library_multiply(void) {
    succeeded = secp256k1_ecdh(context, product, &loaded_point, loaded_scalar, keep_point, NULL);
}

static bool library_store(size_t lane, uint8_t *point) {
    (void)lane;
    memcpy(point, product, POINT_BYTES);
    return succeeded;
}

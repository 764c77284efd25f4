#include "peers/adapter.h"
#include "peers/crate.h"
#include "peers/sec1.h"

#ifdef CURVE_P256
#define crate_load crate_p256_load
#define crate_multiply crate_p256_multiply
#else
#define crate_load crate_secp256k1_load
#define crate_multiply crate_secp256k1_multiply
#endif

static uint8_t product[SEC1_BYTES];

static bool library_load(size_t lane, const uint8_t *scalar, const uint8_t *point) {
    (void)lane;
    uint8_t little_endian[SCALAR_BYTES], encoded[SEC1_BYTES];
    reverse_bytes(little_endian, scalar, SCALAR_BYTES);
    sec1_encode(encoded, point);
    return crate_load(little_endian, encoded);
}

static void library_multiply(void) {
    crate_multiply(product);
}

static bool library_store(size_t lane, uint8_t *point) {
    (void)lane;
    memcpy(point, product + 1, POINT_BYTES);
    return true;
}

#include "peers/adapter.h"
#include "peers/crate.h"
#include "peers/edwards_compressed.h"

static uint8_t product[FIELD_BYTES];

static void library_multiply(void) {
    crate_edwards25519_multiply(product);
}

static bool library_load(size_t lane, const uint8_t *scalar, const uint8_t *point) {
    (void)lane;
    uint8_t little_endian[SCALAR_BYTES], compressed[FIELD_BYTES];
    reverse_bytes(little_endian, scalar, SCALAR_BYTES);
    if (!compress(compressed, point) || !crate_edwards25519_load(little_endian, compressed))
        return false;
    /* GMP has just evicted the library's code, which no kernel of ours has to pay for. */
    library_multiply();
    return true;
}

static bool library_store(size_t lane, uint8_t *point) {
    (void)lane;
    return decompress(point, product);
}

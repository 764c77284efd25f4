#include <openssl/boringssl_prefix_symbols.h>
#include <openssl/crypto.h>
#include <openssl/curve25519.h>

#include "peers/x25519_adapter.h"

static const char *library_start(void) {
    CRYPTO_library_init();
    cb_report_library("aws-lc", OpenSSL_version(OPENSSL_VERSION));
    return NULL;
}

static void multiply_all(void) {
    X25519(products[0], scalars[0], points[0]);
}

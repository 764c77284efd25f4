/* ECDSA's hash, from Nettle. It also serves the libraries that take only a digest. */
#pragma once

#include <nettle/sha2.h>

#include "operation/call.h"

enum { BYTES = CB_SECRET_BYTES, SEC1_UNCOMPRESSED = 4 };

static void hash(uint8_t *digest, const uint8_t *message, size_t size) {
#ifdef CURVE_P384
    struct sha384_ctx state;
    sha384_init(&state);
    sha384_update(&state, size, message);
    sha384_digest(&state, BYTES, digest);
#else
    struct sha256_ctx state;
    sha256_init(&state);
    sha256_update(&state, size, message);
    sha256_digest(&state, BYTES, digest);
#endif
}

/* For a library whose caller brings the nonce. Fit for a benchmark only: it ignores the message.
 * It follows the secret, so that the constant-time checks vary it too. */
__attribute__((unused)) static void make_nonce(uint8_t *nonce, const uint8_t *secret) {
    hash(nonce, secret, BYTES);
}

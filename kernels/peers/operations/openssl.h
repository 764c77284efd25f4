/* OpenSSL's EVP interface, which is the same for every kind of key. */
#pragma once

#include <openssl/crypto.h>
#include <openssl/evp.h>

#include "operation/call.h"

static EVP_PKEY *own;
static EVP_MD *digest; /* NULL for Ed25519 */

static const char *start_openssl(void) {
    cb_report_library("openssl", OpenSSL_version(OPENSSL_VERSION));
    return NULL;
}

/* And frees the peer's key. */
static bool derive(cb_call *call, EVP_PKEY *peer) {
    size_t size = CB_SHARED_BYTES;
    EVP_PKEY_CTX *exchange = EVP_PKEY_CTX_new(own, NULL);
    const bool agreed = peer && EVP_PKEY_derive_init(exchange) > 0 &&
                        EVP_PKEY_derive_set_peer(exchange, peer) > 0 &&
                        EVP_PKEY_derive(exchange, call->shared, &size) > 0;
    EVP_PKEY_CTX_free(exchange);
    EVP_PKEY_free(peer);
    return agreed;
}

static bool digest_sign(const cb_call *call, uint8_t *signature, size_t *size) {
    EVP_MD_CTX *signing = EVP_MD_CTX_new();
    const bool made =
        EVP_DigestSignInit(signing, NULL, digest, NULL, own) > 0 &&
        EVP_DigestSign(signing, signature, size, call->message, call->message_bytes) > 0;
    EVP_MD_CTX_free(signing);
    return made;
}

/* And frees the signer's key. */
static bool digest_verify(const cb_call *call, EVP_PKEY *signer, const uint8_t *signature,
                          size_t size) {
    EVP_MD_CTX *verifying = EVP_MD_CTX_new();
    const bool valid =
        signer && EVP_DigestVerifyInit(verifying, NULL, digest, NULL, signer) > 0 &&
        EVP_DigestVerify(verifying, signature, size, call->message, call->message_bytes) == 1;
    EVP_MD_CTX_free(verifying);
    EVP_PKEY_free(signer);
    return valid;
}

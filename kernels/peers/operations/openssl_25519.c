#include "peers/operations/openssl.h"

#ifdef CURVE_CURVE25519
#define TYPE EVP_PKEY_X25519
#else
#define TYPE EVP_PKEY_ED25519
#endif

/* It derives the public key too. */
static EVP_PKEY *private_key(const cb_call *call) {
    return EVP_PKEY_new_raw_private_key(TYPE, NULL, call->secret, CB_SECRET_BYTES);
}

static EVP_PKEY *public_key(const cb_call *call) {
    return EVP_PKEY_new_raw_public_key(TYPE, NULL, call->public_key, CB_PUBLIC_BYTES);
}

static void adopt(cb_call *call, size_t lane) {
    (void)lane;
    EVP_PKEY_free(own);
    own = private_key(call);
}

CB_OPERATION bool keygen(cb_call *call) {
    size_t size = CB_PUBLIC_BYTES;
    EVP_PKEY *key = private_key(call);
    const bool made = key && EVP_PKEY_get_raw_public_key(key, call->public_key, &size) > 0;
    EVP_PKEY_free(key);
    return made;
}

CB_OPERATION bool shared_secret(cb_call *call) {
    return derive(call, public_key(call));
}

CB_OPERATION bool sign(cb_call *call) {
    size_t size = CB_SIGNATURE_BYTES;
    return digest_sign(call, call->signature, &size);
}

CB_OPERATION bool verify(cb_call *call) {
    return digest_verify(call, public_key(call), call->signature, CB_SIGNATURE_BYTES);
}

CB_OPERATION_KERNEL(start_openssl, adopt);

#include <openssl/core_names.h>
#include <openssl/param_build.h>

#include "peers/operations/ec.h"
#include "peers/operations/openssl.h"

enum { MOST_DER_BYTES = 2 * BYTES + 16 };

static EVP_PKEY *parameters;

/* Without a scalar it has only the curve. */
static EVP_PKEY *key_with(const BIGNUM *scalar) {
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    OSSL_PARAM_BLD_push_utf8_string(builder, OSSL_PKEY_PARAM_GROUP_NAME, OBJ_nid2sn(NID), 0);
    if (scalar)
        OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_PRIV_KEY, scalar);
    OSSL_PARAM *values = OSSL_PARAM_BLD_to_param(builder);
    EVP_PKEY_CTX *importing = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);
    EVP_PKEY *key = NULL;
    EVP_PKEY_fromdata_init(importing);
    EVP_PKEY_fromdata(importing, &key, scalar ? EVP_PKEY_KEYPAIR : EVP_PKEY_KEY_PARAMETERS, values);
    EVP_PKEY_CTX_free(importing);
    OSSL_PARAM_free(values);
    OSSL_PARAM_BLD_free(builder);
    return key;
}

static const char *start(void) {
    start_openssl();
    digest = EVP_MD_fetch(NULL, BYTES == 48 ? "SHA384" : "SHA256", NULL);
    parameters = key_with(NULL);
    return start_group();
}

static void adopt(cb_call *call, size_t lane) {
    (void)lane;
    BIGNUM *scalar = BN_bin2bn(call->secret, BYTES, NULL);
    EVP_PKEY_free(own);
    own = key_with(scalar);
    BN_clear_free(scalar);
}

/* As OpenSSL's TLS reads a peer's key. */
static EVP_PKEY *public_key(const cb_call *call) {
    EVP_PKEY *key = EVP_PKEY_new();
    if (is_uncompressed(call) && EVP_PKEY_copy_parameters(key, parameters) > 0 &&
        EVP_PKEY_set1_encoded_public_key(key, call->public_key, CB_PUBLIC_BYTES) > 0)
        return key;
    EVP_PKEY_free(key);
    return NULL;
}

CB_OPERATION bool shared_secret(cb_call *call) {
    return derive(call, public_key(call));
}

CB_OPERATION bool sign(cb_call *call) {
    uint8_t der[MOST_DER_BYTES];
    const uint8_t *from = der;
    size_t size = sizeof der;
    return digest_sign(call, der, &size) &&
           write_signature(call, d2i_ECDSA_SIG(NULL, &from, (long)size));
}

CB_OPERATION bool verify(cb_call *call) {
    uint8_t der[MOST_DER_BYTES], *end = der;
    ECDSA_SIG *signature = read_signature(call);
    i2d_ECDSA_SIG(signature, &end);
    ECDSA_SIG_free(signature);
    return digest_verify(call, public_key(call), der, (size_t)(end - der));
}

CB_OPERATION_KERNEL(start, adopt);

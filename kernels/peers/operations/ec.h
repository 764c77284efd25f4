/* What OpenSSL and AWS-LC share for the curves of SEC 1. Neither has a call at a higher level that
 * derives a public key from a given secret. */
#pragma once

#include <openssl/bn.h>
#include <openssl/ec.h>
#include <openssl/ecdsa.h>
#include <openssl/err.h>
#include <openssl/objects.h>

#include "operation/call.h"

#if defined(CURVE_P256)
#define NID NID_X9_62_prime256v1
#elif defined(CURVE_P384)
#define NID NID_secp384r1
#else
#define NID NID_secp256k1
#endif

enum { BYTES = CB_SECRET_BYTES };

static EC_GROUP *group;
static BN_CTX *context;

static const char *start_group(void) {
    group = EC_GROUP_new_by_curve_name(NID);
    context = BN_CTX_new();
    return group ? NULL : "this build of the library lacks the curve";
}

CB_OPERATION bool keygen(cb_call *call) {
    /* BN_bin2bn branches on each leading zero byte, so the number gets a top bit for a while. */
    uint8_t padded[1 + BYTES] = {1};
    memcpy(padded + 1, call->secret, BYTES);
    BIGNUM *scalar = BN_bin2bn(padded, sizeof padded, NULL);
    BN_clear_bit(scalar, 8 * BYTES);
    EC_POINT *point = EC_POINT_new(group);
    const bool made = EC_POINT_mul(group, point, scalar, NULL, NULL, context) &&
                      EC_POINT_point2oct(group, point, POINT_CONVERSION_UNCOMPRESSED,
                                         call->public_key, CB_PUBLIC_BYTES, context);
    EC_POINT_free(point);
    BN_clear_free(scalar);
    return made;
}

/* The libraries take other formats too. */
static bool is_uncompressed(const cb_call *call) {
    return call->public_key[0] == POINT_CONVERSION_UNCOMPRESSED;
}

static ECDSA_SIG *read_signature(const cb_call *call) {
    ECDSA_SIG *signature = ECDSA_SIG_new();
    ECDSA_SIG_set0(signature, BN_bin2bn(call->signature, BYTES, NULL),
                   BN_bin2bn(call->signature + BYTES, BYTES, NULL));
    return signature;
}

/* And frees it. */
static bool write_signature(cb_call *call, ECDSA_SIG *signature) {
    const bool written =
        signature && BN_bn2binpad(ECDSA_SIG_get0_r(signature), call->signature, BYTES) == BYTES &&
        BN_bn2binpad(ECDSA_SIG_get0_s(signature), call->signature + BYTES, BYTES) == BYTES;
    ECDSA_SIG_free(signature);
    return written;
}

#include "peers/operations/aws_lc.h"

#include <openssl/ecdh.h>
#include <openssl/sha.h>

#include "peers/operations/ec.h"

static EC_KEY *own;

static const char *start(void) {
    start_aws_lc();
    own = EC_KEY_new_by_curve_name(NID);
    return start_group();
}

static void adopt(cb_call *call, size_t lane) {
    (void)lane;
    BIGNUM *scalar = BN_bin2bn(call->secret, BYTES, NULL);
    EC_KEY_set_private_key(own, scalar);
    BN_clear_free(scalar);
}

static void hash(uint8_t *digest, const cb_call *call) {
    (BYTES == SHA384_DIGEST_LENGTH ? SHA384 : SHA256)(call->message, call->message_bytes, digest);
}

static bool read_public_key(EC_POINT *point, const cb_call *call) {
    return is_uncompressed(call) &&
           EC_POINT_oct2point(group, point, call->public_key, CB_PUBLIC_BYTES, context);
}

CB_OPERATION bool shared_secret(cb_call *call) {
    EC_POINT *peer = EC_POINT_new(group);
    const bool agreed = read_public_key(peer, call) &&
                        ECDH_compute_key(call->shared, BYTES, peer, own, NULL) == BYTES;
    EC_POINT_free(peer);
    return agreed;
}

CB_OPERATION bool sign(cb_call *call) {
    uint8_t digest[BYTES];
    hash(digest, call);
    return write_signature(call, ECDSA_do_sign(digest, BYTES, own));
}

CB_OPERATION bool verify(cb_call *call) {
    uint8_t digest[BYTES];
    hash(digest, call);
    EC_KEY *signer = EC_KEY_new();
    EC_POINT *point = EC_POINT_new(group);
    ECDSA_SIG *signature = read_signature(call);
    const bool valid = read_public_key(point, call) && EC_KEY_set_group(signer, group) &&
                       EC_KEY_set_public_key(signer, point) &&
                       ECDSA_do_verify(digest, BYTES, signature, signer) == 1;
    ECDSA_SIG_free(signature);
    EC_POINT_free(point);
    EC_KEY_free(signer);
    return valid;
}

CB_OPERATION_KERNEL(start, adopt);

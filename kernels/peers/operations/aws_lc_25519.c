#include "peers/operations/aws_lc.h"

#include <openssl/curve25519.h>

#include "operation/call.h"

#ifdef CURVE_CURVE25519

CB_OPERATION bool keygen(cb_call *call) {
    X25519_public_from_private(call->public_key, call->secret);
    return true;
}

CB_OPERATION bool shared_secret(cb_call *call) {
    return X25519(call->shared, call->secret, call->public_key);
}

CB_OPERATION_KERNEL(start_aws_lc, NULL);

#else

static uint8_t key_pair[ED25519_PRIVATE_KEY_LEN];

CB_OPERATION bool keygen(cb_call *call) {
    ED25519_keypair_from_seed(call->public_key, key_pair, call->secret);
    return true;
}

static void adopt(cb_call *call, size_t lane) {
    (void)lane;
    keygen(call);
}

CB_OPERATION bool sign(cb_call *call) {
    return ED25519_sign(call->signature, call->message, call->message_bytes, key_pair);
}

CB_OPERATION bool verify(cb_call *call) {
    return ED25519_verify(call->message, call->message_bytes, call->signature, call->public_key);
}

CB_OPERATION_KERNEL(start_aws_lc, adopt);

#endif

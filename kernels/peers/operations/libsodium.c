#include "peers/libsodium.h"
#include "operation/call.h"

#ifdef CURVE_CURVE25519

CB_OPERATION bool keygen(cb_call *call) {
    return crypto_scalarmult_base(call->public_key, call->secret) == 0;
}

CB_OPERATION bool shared_secret(cb_call *call) {
    return crypto_scalarmult(call->shared, call->secret, call->public_key) == 0;
}

CB_OPERATION_KERNEL(library_start, NULL);

#else

static uint8_t key_pair[crypto_sign_SECRETKEYBYTES];

CB_OPERATION bool keygen(cb_call *call) {
    return crypto_sign_seed_keypair(call->public_key, key_pair, call->secret) == 0;
}

static void adopt(cb_call *call, size_t lane) {
    (void)lane;
    keygen(call);
}

CB_OPERATION bool sign(cb_call *call) {
    return !crypto_sign_detached(call->signature, NULL, call->message, call->message_bytes,
                                 key_pair);
}

CB_OPERATION bool verify(cb_call *call) {
    return !crypto_sign_verify_detached(call->signature, call->message, call->message_bytes,
                                        call->public_key);
}

CB_OPERATION_KERNEL(library_start, adopt);

#endif

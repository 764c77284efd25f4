#include <nettle/curve25519.h>
#include <nettle/eddsa.h>

#include "operation/call.h"
#include "peers/nettle.h"

static const char *start(void) {
    report_nettle();
    return NULL;
}

#ifdef CURVE_CURVE25519

CB_OPERATION bool keygen(cb_call *call) {
    curve25519_mul_g(call->public_key, call->secret);
    return true;
}

CB_OPERATION bool shared_secret(cb_call *call) {
    curve25519_mul(call->shared, call->secret, call->public_key);
    return true;
}

CB_OPERATION_KERNEL(start, NULL);

#else

static uint8_t own_public_key[CB_PUBLIC_BYTES];

static void adopt(cb_call *call, size_t lane) {
    (void)lane;
    ed25519_sha512_public_key(own_public_key, call->secret);
}

CB_OPERATION bool keygen(cb_call *call) {
    ed25519_sha512_public_key(call->public_key, call->secret);
    return true;
}

CB_OPERATION bool sign(cb_call *call) {
    ed25519_sha512_sign(own_public_key, call->secret, call->message_bytes, call->message,
                        call->signature);
    return true;
}

CB_OPERATION bool verify(cb_call *call) {
    return ed25519_sha512_verify(call->public_key, call->message_bytes, call->message,
                                 call->signature);
}

CB_OPERATION_KERNEL(start, adopt);

#endif

#include <crypto_mb/ed25519.h>
#include <crypto_mb/x25519.h>

#include "peers/operations/crypto_mb.h"

static const char *start(void) {
    report_crypto_mb();
    return NULL;
}

#ifdef CURVE_CURVE25519

CB_OPERATION unsigned keygen(cb_call *call) {
    return accepted_by(mbx_x25519_public_key_mb8(EACH_CALL(int8u *, public_key),
                                                 EACH_CALL(const int8u *, secret)));
}

CB_OPERATION unsigned shared_secret(cb_call *call) {
    return accepted_by(mbx_x25519_mb8(EACH_CALL(int8u *, shared), EACH_CALL(const int8u *, secret),
                                      EACH_CALL(const int8u *, public_key)));
}

CB_OPERATION_KERNEL(start, NULL);

#else

static ed25519_public_key own_public_keys[CB_BATCH];

static void adopt(cb_call *call, size_t lane) {
    ed25519_public_key *public_keys[CB_BATCH] = {&own_public_keys[lane]};
    const ed25519_private_key *secrets[CB_BATCH] = {(const ed25519_private_key *)call->secret};
    mbx_ed25519_public_key_mb8(public_keys, secrets);
}

CB_OPERATION unsigned keygen(cb_call *call) {
    return accepted_by(mbx_ed25519_public_key_mb8(EACH_CALL(ed25519_public_key *, public_key),
                                                  EACH_CALL(const ed25519_private_key *, secret)));
}

CB_OPERATION unsigned sign(cb_call *call) {
    const ed25519_public_key *public_keys[CB_BATCH];
    for (size_t lane = 0; lane < CB_BATCH; lane++)
        public_keys[lane] = (const ed25519_public_key *)&own_public_keys[lane];
    return accepted_by(
        mbx_ed25519_sign_mb8(EACH_CALL(ed25519_sign_component *, signature),
                             EACH_CALL(ed25519_sign_component *, signature + 32),
                             EACH_CALL(const int8u *, message), EACH_CALL(int32u, message_bytes),
                             EACH_CALL(const ed25519_private_key *, secret), public_keys));
}

CB_OPERATION unsigned verify(cb_call *call) {
    return accepted_by(
        mbx_ed25519_verify_mb8(EACH_CALL(const ed25519_sign_component *, signature),
                               EACH_CALL(const ed25519_sign_component *, signature + 32),
                               EACH_CALL(const int8u *, message), EACH_CALL(int32u, message_bytes),
                               EACH_CALL(const ed25519_public_key *, public_key)));
}

CB_OPERATION_KERNEL(start, adopt);

#endif

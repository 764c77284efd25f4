/* The Rust wrappers in peers/packages export each operation as crate_<curve>_<operation>. */
#include "peers/crate.h"
#include "operation/call.h"

#define JOINED(curve, name) crate_##curve##_##name
#define EXPANDED(curve, name) JOINED(curve, name)
#define OWN(name) EXPANDED(CB_CURVE, name)

const char *crate_companions(void);
void OWN(adopt)(const uint8_t *secret);
bool OWN(keygen)(uint8_t *public_key, const uint8_t *secret);
bool OWN(shared_secret)(uint8_t *shared, const uint8_t *public_key);
bool OWN(sign)(uint8_t *signature, const uint8_t *message, size_t size);
bool OWN(verify)(const uint8_t *public_key, const uint8_t *message, size_t size,
                 const uint8_t *signature);

static const char *start(void) {
    cb_report_library("other crates", crate_companions());
    return library_start();
}

static void adopt(cb_call *call, size_t lane) {
    (void)lane;
    OWN(adopt)(call->secret);
}

CB_OPERATION bool keygen(cb_call *call) {
    return OWN(keygen)(call->public_key, call->secret);
}

CB_OPERATION bool shared_secret(cb_call *call) {
    return OWN(shared_secret)(call->shared, call->public_key);
}

CB_OPERATION bool sign(cb_call *call) {
    return OWN(sign)(call->signature, call->message, call->message_bytes);
}

CB_OPERATION bool verify(cb_call *call) {
    return OWN(verify)(call->public_key, call->message, call->message_bytes, call->signature);
}

CB_OPERATION_KERNEL(start, adopt);

/* The descriptor of an implementation of crypto_sign. Include its crypto_sign.h first, and define
 * OWN_ENCODING as 1 unless a signed message is a signature and then the message.
 *
 * A secret is what randombytes gives crypto_sign_keypair. With its own encoding, a signature here
 * is the whole signed message, after its length. */
#pragma once

#include "operation/call.h"
#include "supercop/random.h"

typedef unsigned long long length;

enum { MOST_SIGNED_BYTES = CB_MOST_MESSAGE_BYTES + crypto_sign_BYTES };

static __attribute__((aligned(64))) uint8_t key[crypto_sign_SECRETKEYBYTES];
static __attribute__((aligned(64))) uint8_t signed_message[MOST_SIGNED_BYTES];
static __attribute__((aligned(64))) uint8_t opened[MOST_SIGNED_BYTES];

CB_OPERATION bool keygen(cb_call *call) {
    cb_random_from(call->secret);
    return crypto_sign_keypair(call->public_key, key) == 0;
}

static const char *start(void) {
    return keygen(cb_calls) ? NULL : "crypto_sign_keypair did not return 0";
}

static void adopt(cb_call *call, size_t lane) {
    (void)lane;
    keygen(call);
}

CB_OPERATION bool sign(cb_call *call) {
    length size = 0;
    cb_random_from(call->secret);
    const int status = crypto_sign(signed_message, &size, call->message, call->message_bytes, key);
#if OWN_ENCODING
    cb_declassify(&size, sizeof size);
    if (size > CB_SIGNATURE_BYTES - sizeof size)
        return false;
    memcpy(call->signature, &size, sizeof size);
    memcpy(call->signature + sizeof size, signed_message, size);
#else
    memcpy(call->signature, signed_message, CB_SIGNATURE_BYTES);
#endif
    return status == 0;
}

CB_OPERATION bool verify(cb_call *call) {
    length size = CB_SIGNATURE_BYTES + call->message_bytes, opened_size = 0;
#if OWN_ENCODING
    memcpy(&size, call->signature, sizeof size);
    memcpy(signed_message, call->signature + sizeof size, CB_SIGNATURE_BYTES - sizeof size);
#else
    memcpy(signed_message, call->signature, CB_SIGNATURE_BYTES);
    memcpy(signed_message + CB_SIGNATURE_BYTES, call->message, call->message_bytes);
#endif
    return crypto_sign_open(opened, &opened_size, signed_message, size, call->public_key) == 0 &&
           opened_size == call->message_bytes && memcmp(opened, call->message, opened_size) == 0;
}

static void supply(uint8_t *supplied, const uint8_t *seed) {
    cb_call *call = cb_calls;
    memcpy(call->secret, seed, CB_SEED_BYTES);
    memset(call->signature, 0, CB_SIGNATURE_BYTES);
    keygen(call);
    call->message_bytes = CB_MESSAGE_BYTES;
    randombytes(call->message, CB_MESSAGE_BYTES);
    sign(call);
    memcpy(supplied, call->public_key, CB_PUBLIC_BYTES);
    memcpy(supplied + CB_PUBLIC_BYTES, call->message, CB_MESSAGE_BYTES);
    memcpy(supplied + CB_PUBLIC_BYTES + CB_MESSAGE_BYTES, call->signature, CB_SIGNATURE_BYTES);
}

CB_OPERATION_KERNEL(start, adopt, .supply = supply);

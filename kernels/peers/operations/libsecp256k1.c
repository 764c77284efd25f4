#include "peers/libsecp256k1.h"
#include "peers/nettle.h"
#include "peers/operations/nettle_hash.h"

static const char *start(void) {
    report_nettle();
    return library_start();
}

static bool read_public_key(secp256k1_pubkey *key, const cb_call *call) {
    return call->public_key[0] == SEC1_UNCOMPRESSED &&
           secp256k1_ec_pubkey_parse(context, key, call->public_key, CB_PUBLIC_BYTES);
}

/* Takes the place of the hash function. */
static int keep_x(uint8_t *shared, const uint8_t *x, const uint8_t *y, void *unused) {
    (void)y, (void)unused;
    memcpy(shared, x, BYTES);
    return 1;
}

CB_OPERATION bool keygen(cb_call *call) {
    secp256k1_pubkey key;
    size_t size = CB_PUBLIC_BYTES;
    const bool made = secp256k1_ec_pubkey_create(context, &key, call->secret);
    cb_declassify(&key, sizeof key);
    return made & secp256k1_ec_pubkey_serialize(context, call->public_key, &size, &key,
                                                SECP256K1_EC_UNCOMPRESSED);
}

CB_OPERATION bool shared_secret(cb_call *call) {
    secp256k1_pubkey peer;
    return read_public_key(&peer, call) &&
           secp256k1_ecdh(context, call->shared, &peer, call->secret, keep_x, NULL);
}

CB_OPERATION bool sign(cb_call *call) {
    uint8_t digest[BYTES];
    secp256k1_ecdsa_signature signature;
    hash(digest, call->message, call->message_bytes);
    return secp256k1_ecdsa_sign(context, &signature, digest, call->secret, NULL, NULL) &&
           secp256k1_ecdsa_signature_serialize_compact(context, call->signature, &signature);
}

CB_OPERATION bool verify(cb_call *call) {
    uint8_t digest[BYTES];
    secp256k1_pubkey signer;
    secp256k1_ecdsa_signature signature;
    if (!read_public_key(&signer, call) ||
        !secp256k1_ecdsa_signature_parse_compact(context, &signature, call->signature))
        return false;
    /* The library takes only the lower of s and -s, and ECDSA takes both. */
    secp256k1_ecdsa_signature_normalize(context, &signature, &signature);
    hash(digest, call->message, call->message_bytes);
    return secp256k1_ecdsa_verify(context, &signature, digest, &signer);
}

CB_OPERATION_KERNEL(start, NULL);

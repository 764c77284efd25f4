/* The descriptor of an implementation of crypto_dh. Include its crypto_dh.h first.
 *
 * A secret is what randombytes gives crypto_dh_keypair. But making a key pair of it would teach the
 * branch predictor its path, so variable-time code on another curve is supplied whole keys. */
#pragma once

#include "operation/call.h"
#include "supercop/adapters/byte_order.h"
#include "supercop/random.h"

enum {
    /* SEC 1 puts a byte of format in front. */
    FORMAT_BYTES = CB_PUBLIC_BYTES - crypto_dh_PUBLICKEYBYTES,
    UNCOMPRESSED = 4,
    SUPPLIED_KEY_BYTES = CB_PART(SECRET, CB_AS_SUPPLIED),
};

static __attribute__((aligned(64))) uint8_t key[crypto_dh_SECRETKEYBYTES];
static __attribute__((aligned(64))) uint8_t point[crypto_dh_PUBLICKEYBYTES];
static __attribute__((aligned(64))) uint8_t result[crypto_dh_BYTES];

static bool make_key_pair(const uint8_t *secret) {
    uint8_t seed[CB_SEED_BYTES];
    convert(seed, secret, sizeof seed);
    cb_random_from(seed);
    return crypto_dh_keypair(point, key) == 0;
}

/* Some set their curve up only when they make a key pair. */
static const char *start(void) {
    return crypto_dh_keypair(point, key) ? "crypto_dh_keypair did not return 0" : NULL;
}

static void adopt(cb_call *call, size_t lane) {
    (void)lane;
    make_key_pair(call->secret);
}

CB_OPERATION bool keygen(cb_call *call) {
    const bool made = make_key_pair(call->secret);
    call->public_key[0] = UNCOMPRESSED;
    convert_point(call->public_key + FORMAT_BYTES, point, sizeof point);
    return made;
}

CB_OPERATION bool shared_secret(cb_call *call) {
    if (FORMAT_BYTES > 0 && call->public_key[0] != UNCOMPRESSED)
        return false;
    convert_point(point, call->public_key + FORMAT_BYTES, sizeof point);
    const int status = crypto_dh(result, point, SUPPLIED_KEY_BYTES > 0 ? call->secret : key);
    convert(call->shared, result, CB_SHARED_BYTES);
    return status == 0;
}

static void supply(uint8_t *supplied, const uint8_t *seed) {
    make_key_pair(seed);
    memcpy(supplied, key, SUPPLIED_KEY_BYTES);
    crypto_dh_keypair(point, key);
    memcpy(supplied + SUPPLIED_KEY_BYTES, point, sizeof point);
}

CB_OPERATION_KERNEL(start, adopt, .supply = supply);

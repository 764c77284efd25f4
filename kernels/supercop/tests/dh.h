#pragma once

#include "supercop/tests/binary_call.h"
#include "supercop/tests/key_pair.h"

enum {
    KEY_BYTES = crypto_dh_SECRETKEYBYTES,
    PUBLIC_BYTES = crypto_dh_PUBLICKEYBYTES,
    SHARED_BYTES = crypto_dh_BYTES
};

static uint8_t keys[2][KEY_BYTES], public_keys[2][PUBLIC_BYTES], shared[2][SHARED_BYTES];

static void test(uint64_t rounds, size_t longest) {
    static const binary_call DH = {"crypto_dh", crypto_dh, {SHARED_BYTES, PUBLIC_BYTES, KEY_BYTES}};
    static uint8_t earlier[SHARED_BYTES];
    int varies = 0;
    (void)longest;
    for (uint64_t round = 0; round < rounds; round++) {
        memcpy(earlier, shared[0], SHARED_BYTES);
        for (size_t party = 0; party < 2; party++)
            try_key_pair("crypto_dh_keypair", crypto_dh_keypair, public_keys[party], PUBLIC_BYTES,
                         keys[party], KEY_BYTES);
        for (size_t party = 0; party < 2; party++)
            try_call(&DH, shared[party], public_keys[1 - party], keys[party], round);
        require(memcmp(shared[0], shared[1], SHARED_BYTES) == 0, DH.name,
                "gave the two parties different secrets.");
        varies |= round && memcmp(earlier, shared[0], SHARED_BYTES) != 0;
    }
    require(varies, DH.name, "gave one secret for all keys.");
}

static void typical_call(void) {
    crypto_dh_keypair(public_keys[0], keys[0]);
    crypto_dh(shared[0], public_keys[0], keys[0]);
}

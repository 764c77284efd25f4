#pragma once

#include "supercop/tests/key_pair.h"

enum { KEY_BYTES = crypto_sign_SECRETKEYBYTES, PUBLIC_BYTES = crypto_sign_PUBLICKEYBYTES };
enum { SPOILINGS = 3 };

static const char SIGN[] = "crypto_sign", OPEN[] = "crypto_sign_open";
static uint8_t key[KEY_BYTES], public_key[PUBLIC_BYTES], message[MOST_TEST_BYTES];
static guarded sealed, opened;
static unsigned long long message_size, sealed_size, opened_size;

static int opens(const uint8_t *signer) {
    return !crypto_sign_open(filled(&opened, NULL, 0), &opened_size, operand(&sealed), sealed_size,
                             signer);
}

static int is_the_message(void) {
    return opened_size == message_size && memcmp(operand(&opened), message, message_size) == 0;
}

static void try_signing(void) {
    const int status =
        crypto_sign(filled(&sealed, NULL, 0), &sealed_size, message, message_size, key);
    require(status == 0, SIGN, "did not return 0.");
    require(sealed_size >= message_size && sealed_size <= message_size + crypto_sign_BYTES, SIGN,
            "gave a length out of range.");
    require(is_within(&sealed, message_size + crypto_sign_BYTES), SIGN,
            "wrote outside its output.");
    absorb(operand(&sealed), sealed_size);
}

static void test(uint64_t rounds, size_t longest) {
    static uint8_t stranger[PUBLIC_BYTES];
    for (uint64_t round = 0; round < rounds; round++) {
        message_size = draw_below(longest + 1);
        draw_input(message, message_size);
        memcpy(stranger, public_key, PUBLIC_BYTES);
        try_key_pair("crypto_sign_keypair", crypto_sign_keypair, public_key, PUBLIC_BYTES, key,
                     KEY_BYTES);
        try_signing();
        require(!round || !opens(stranger), OPEN, "accepted a signature under another's key.");
        require(opens(public_key) && is_the_message(), OPEN, "did not give the message back.");
        require(is_within(&opened, sealed_size), OPEN, "wrote outside its output.");
        absorb(message, message_size);
        for (size_t i = 0; i < SPOILINGS; i++) {
            uint8_t *spoilt = operand(&sealed) + draw_below(sealed_size);
            *spoilt += (uint8_t)(1 + draw_below(255));
            require(!opens(public_key) || is_the_message(), OPEN, "accepted a forgery.");
        }
    }
}

static void typical_call(void) {
    crypto_sign_keypair(public_key, key);
    try_signing();
    opens(public_key);
}

#include <crypto_mb/ec_nistp256.h>
#include <crypto_mb/ec_nistp384.h>

#include "peers/nettle.h"
#include "peers/operations/crypto_mb.h"
#include "peers/operations/nettle_hash.h"

#ifdef CURVE_P384
#define MBX(name) mbx_nistp384_##name##_mb8
#else
#define MBX(name) mbx_nistp256_##name##_mb8
#endif
#define READING(numbers) (const int64u *const[]) EACH_LANE(numbers)

enum { WORDS = BYTES / 8 };

typedef int64u number[WORDS];

static number secrets[CB_BATCH], nonces[CB_BATCH], xs[CB_BATCH], ys[CB_BATCH];
static uint8_t digests[CB_BATCH][BYTES];

static const char *start(void) {
    report_crypto_mb();
    report_nettle();
    return NULL;
}

/* Between big-endian bytes and words from the lowest, either way. */
static void reverse(void *to, const void *from) {
    for (size_t i = 0; i < WORDS; i++) {
        uint64_t word;
        memcpy(&word, (const uint8_t *)from + 8 * i, 8);
        word = __builtin_bswap64(word);
        memcpy((uint8_t *)to + 8 * (WORDS - 1 - i), &word, 8);
    }
}

static void adopt(cb_call *call, size_t lane) {
    reverse(secrets[lane], call->secret);
    make_nonce((uint8_t *)nonces[lane], call->secret);
}

/* A bit for each that has the right format. */
static unsigned read_public_keys(const cb_call *call) {
    unsigned uncompressed = 0;
    for (size_t lane = 0; lane < CB_BATCH; lane++) {
        reverse(xs[lane], call[lane].public_key + 1);
        reverse(ys[lane], call[lane].public_key + 1 + BYTES);
        uncompressed |= (unsigned)(call[lane].public_key[0] == SEC1_UNCOMPRESSED) << lane;
    }
    return uncompressed;
}

static void hash_messages(const cb_call *call) {
    for (size_t lane = 0; lane < CB_BATCH; lane++)
        hash(digests[lane], call[lane].message, call[lane].message_bytes);
}

CB_OPERATION unsigned keygen(cb_call *call) {
    for (size_t lane = 0; lane < CB_BATCH; lane++)
        reverse(secrets[lane], call[lane].secret);
    const mbx_status status = MBX(ecpublic_key)(
        (int64u *[])EACH_LANE(xs), (int64u *[])EACH_LANE(ys), NULL, READING(secrets), NULL);
    for (size_t lane = 0; lane < CB_BATCH; lane++) {
        call[lane].public_key[0] = SEC1_UNCOMPRESSED;
        reverse(call[lane].public_key + 1, xs[lane]);
        reverse(call[lane].public_key + 1 + BYTES, ys[lane]);
    }
    return accepted_by(status);
}

CB_OPERATION unsigned shared_secret(cb_call *call) {
    const unsigned readable = read_public_keys(call);
    return readable & accepted_by(MBX(ecdh)(EACH_CALL(int8u *, shared), READING(secrets),
                                            READING(xs), READING(ys), NULL, NULL));
}

CB_OPERATION unsigned sign(cb_call *call) {
    hash_messages(call);
    return accepted_by(MBX(ecdsa_sign)(
        EACH_CALL(int8u *, signature), EACH_CALL(int8u *, signature + BYTES),
        (const int8u *const[])EACH_LANE(digests), READING(nonces), READING(secrets), NULL));
}

CB_OPERATION unsigned verify(cb_call *call) {
    const unsigned readable = read_public_keys(call);
    hash_messages(call);
    return readable & accepted_by(MBX(ecdsa_verify)(EACH_CALL(const int8u *, signature),
                                                    EACH_CALL(const int8u *, signature + BYTES),
                                                    (const int8u *const[])EACH_LANE(digests),
                                                    READING(xs), READING(ys), NULL, NULL));
}

CB_OPERATION_KERNEL(start, adopt);

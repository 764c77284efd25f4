#include <nettle/ecc-curve.h>
#include <nettle/ecdsa.h>

#include "peers/nettle.h"
#include "peers/operations/nettle_hash.h"

#ifdef CURVE_P384
#define CURVE nettle_get_secp_384r1()
#else
#define CURVE nettle_get_secp_256r1()
#endif

static struct ecc_scalar own;
static struct ecc_point peer, product;
static struct dsa_signature signature;
static mpz_t x, y;
static uint8_t nonce[BYTES];

static const char *start(void) {
    report_nettle();
    ecc_scalar_init(&own, CURVE);
    ecc_point_init(&peer, CURVE);
    ecc_point_init(&product, CURVE);
    dsa_signature_init(&signature);
    mpz_inits(x, y, NULL);
    return NULL;
}

static void read_pair(mpz_t first, mpz_t second, const uint8_t *bytes) {
    nettle_mpz_set_str_256_u(first, BYTES, bytes);
    nettle_mpz_set_str_256_u(second, BYTES, bytes + BYTES);
}

/* By words, since nettle_mpz_get_str_256 branches on each leading zero byte. */
static void write_number(uint8_t *bytes, const mpz_t number) {
    for (size_t i = 0; i < BYTES / 8; i++) {
        const uint64_t word = __builtin_bswap64(mpz_getlimbn(number, (mp_size_t)i));
        memcpy(bytes + BYTES - 8 * (i + 1), &word, 8);
    }
}

static bool read_secret(const cb_call *call) {
    nettle_mpz_set_str_256_u(x, BYTES, call->secret);
    return ecc_scalar_set(&own, x);
}

static bool read_public_key(const cb_call *call) {
    read_pair(x, y, call->public_key + 1);
    return call->public_key[0] == SEC1_UNCOMPRESSED && ecc_point_set(&peer, x, y);
}

static void adopt(cb_call *call, size_t lane) {
    (void)lane;
    read_secret(call);
    make_nonce(nonce, call->secret);
}

/* Nettle asks again if the nonce is not below the order. */
static void give_nonce(void *asked, size_t size, uint8_t *bytes) {
    memcpy(bytes, nonce, size);
    bytes[0] ^= (*(uint8_t *)asked)++;
    bytes[size - 1] ^= bytes[0] ^ nonce[0];
}

CB_OPERATION bool keygen(cb_call *call) {
    if (!read_secret(call))
        return false;
    ecc_point_mul_g(&product, &own);
    ecc_point_get(&product, x, y);
    call->public_key[0] = SEC1_UNCOMPRESSED;
    write_number(call->public_key + 1, x);
    write_number(call->public_key + 1 + BYTES, y);
    return true;
}

CB_OPERATION bool shared_secret(cb_call *call) {
    if (!read_public_key(call))
        return false;
    ecc_point_mul(&product, &own, &peer);
    ecc_point_get(&product, x, NULL);
    write_number(call->shared, x);
    return true;
}

CB_OPERATION bool sign(cb_call *call) {
    uint8_t digest[BYTES], asked = 0;
    hash(digest, call->message, call->message_bytes);
    ecdsa_sign(&own, &asked, give_nonce, BYTES, digest, &signature);
    write_number(call->signature, signature.r);
    write_number(call->signature + BYTES, signature.s);
    return true;
}

CB_OPERATION bool verify(cb_call *call) {
    uint8_t digest[BYTES];
    hash(digest, call->message, call->message_bytes);
    read_pair(signature.r, signature.s, call->signature);
    return read_public_key(call) && ecdsa_verify(&peer, BYTES, digest, &signature);
}

CB_OPERATION_KERNEL(start, adopt);

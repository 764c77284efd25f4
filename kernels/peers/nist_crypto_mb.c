/* The library's ECDH gives only x. Outside the timed part, a second call for (k + 1) P and
 * OpenSSL's integers supply y, so that the product can be checked and carried like any other. */
#include <crypto_mb/ec_nistp256.h>
#include <crypto_mb/ec_nistp384.h>
#include <crypto_mb/ec_nistp521.h>
#include <openssl/err.h>
#include <openssl/objects.h>

#include "peers/adapter.h"
#include "peers/crypto_mb.h"
#include "peers/sec1.h"

typedef int64u number[SCALAR_WORDS];

static number scalars[CB_BATCH], successors[CB_BATCH], xs[CB_BATCH], ys[CB_BATCH];
static uint8_t points[CB_BATCH][POINT_BYTES];
static uint8_t products[CB_BATCH][FIELD_BYTES], next_products[CB_BATCH][FIELD_BYTES];
static bool is_last_scalar[CB_BATCH], has_next_products;
static mbx_status status;

static EC_GROUP *group;
static EC_POINT *decoded;
static BN_CTX *context;
static BIGNUM *p, *a, *b;

static const char *library_start(void) {
    report_crypto_mb();
    group = EC_GROUP_new_by_curve_name(NID);
    decoded = EC_POINT_new(group);
    context = BN_CTX_new();
    p = BN_new();
    a = BN_new();
    b = BN_new();
    return EC_GROUP_get_curve(group, p, a, b, context) ? NULL : "OpenSSL lacks the curve";
}

static void set_number(number r, const uint8_t *big_endian) {
    reverse_bytes((uint8_t *)r, big_endian, FIELD_BYTES);
}

static bool library_load(size_t lane, const uint8_t *scalar, const uint8_t *point) {
    uint8_t encoded[SEC1_BYTES];
    sec1_encode(encoded, point);
    ERR_clear_error();
    if (!EC_POINT_oct2point(group, decoded, encoded, SEC1_BYTES, context))
        return false;
    memcpy(points[lane], point, POINT_BYTES);
    set_number(xs[lane], point);
    set_number(ys[lane], point + FIELD_BYTES);
    set_number(scalars[lane], scalar);
    set_number(successors[lane], scalar);
    for (size_t i = 0; i < SCALAR_WORDS && ++successors[lane][i] == 0; i++)
        continue;
    is_last_scalar[lane] = memcmp(successors[lane], CURVE_ORDER, sizeof CURVE_ORDER) == 0;
    has_next_products = false;
    return true;
}

static mbx_status multiply(uint8_t (*r)[FIELD_BYTES], number *factors) {
    static const int64u *const XS[] = EACH_LANE(xs), *const YS[] = EACH_LANE(ys);
    const int64u *const each_factor[] = EACH_LANE(factors);
    uint8_t *each_product[] = EACH_LANE(r);
    return ECDH(each_product, each_factor, XS, YS, NULL, NULL);
}

static void library_multiply(void) {
    status = multiply(products, scalars);
}

static BIGNUM *integer(const uint8_t *big_endian) {
    return BN_bin2bn(big_endian, FIELD_BYTES, BN_CTX_get(context));
}

/* Okeya and Sakurai: 2 y0 y1 = 2b + (a + x0 x1)(x0 + x1) - x2 (x0 - x1)^2, for P, kP, (k + 1) P. */
static void recover_y(uint8_t *y, size_t lane) {
    BN_CTX_start(context);
    BIGNUM *x0 = integer(points[lane]), *y0 = integer(points[lane] + FIELD_BYTES);
    BIGNUM *x1 = integer(products[lane]), *x2 = integer(next_products[lane]);
    BIGNUM *sum = BN_CTX_get(context), *t = BN_CTX_get(context);
    BN_mul(sum, x0, x1, context);
    BN_add(sum, sum, a);
    BN_add(t, x0, x1);
    BN_mul(sum, sum, t, context);
    BN_sub(t, x0, x1);
    BN_sqr(t, t, context);
    BN_mul(t, t, x2, context);
    BN_sub(sum, sum, t);
    BN_lshift1(t, b);
    BN_add(sum, sum, t);
    BN_lshift1(t, y0);
    BN_mod_inverse(t, t, p, context);
    BN_mod_mul(sum, sum, t, p, context);
    if (is_last_scalar[lane])
        BN_sub(sum, p, y0);
    BN_bn2binpad(sum, y, FIELD_BYTES);
    BN_CTX_end(context);
}

static bool library_store(size_t lane, uint8_t *point) {
    if (!has_next_products)
        multiply(next_products, successors);
    has_next_products = true;
    memcpy(point, products[lane], FIELD_BYTES);
    recover_y(point + FIELD_BYTES, lane);
    return MBX_GET_STS(status, (int)lane) == MBX_STATUS_OK;
}

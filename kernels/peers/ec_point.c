/* The EC_POINT interface, which OpenSSL and AWS-LC share. */
#ifdef AWS_LC
#include <openssl/boringssl_prefix_symbols.h>
#define LIBRARY "aws-lc"
#else
#define LIBRARY "openssl"
#endif

#include <openssl/bn.h>
#include <openssl/crypto.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/objects.h>

#include "peers/adapter.h"
#include "peers/sec1.h"

static EC_GROUP *group;
static BN_CTX *context;
static EC_POINT *loaded_point, *decoded, *product;
static BIGNUM *loaded_scalar, *x, *y;
static bool succeeded;

static const char *library_start(void) {
    cb_report_library(LIBRARY, OpenSSL_version(OPENSSL_VERSION));
    group = EC_GROUP_new_by_curve_name(NID);
    if (!group)
        return "this build of " LIBRARY " lacks the curve";
    context = BN_CTX_new();
    loaded_point = EC_POINT_new(group);
    decoded = EC_POINT_new(group);
    product = EC_POINT_new(group);
    loaded_scalar = BN_new();
    x = BN_new();
    y = BN_new();
    return NULL;
}

static bool library_load(size_t lane, const uint8_t *scalar, const uint8_t *point) {
    (void)lane;
    uint8_t encoded[SEC1_BYTES];
    sec1_encode(encoded, point);
    ERR_clear_error();
    return EC_POINT_oct2point(group, decoded, encoded, SEC1_BYTES, context) &&
           EC_POINT_copy(loaded_point, decoded) && BN_bin2bn(scalar, SCALAR_BYTES, loaded_scalar);
}

static void library_multiply(void) {
    succeeded = EC_POINT_mul(group, product, NULL, loaded_point, loaded_scalar, context) &&
                EC_POINT_get_affine_coordinates(group, product, x, y, context);
}

static bool library_store(size_t lane, uint8_t *point) {
    (void)lane;
    return succeeded && BN_bn2binpad(x, point, FIELD_BYTES) == FIELD_BYTES &&
           BN_bn2binpad(y, point + FIELD_BYTES, FIELD_BYTES) == FIELD_BYTES;
}

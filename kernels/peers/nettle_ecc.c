#include <nettle/ecc-curve.h>
#include <nettle/ecc.h>

#include "peers/adapter.h"
#include "peers/nettle.h"

static struct ecc_point loaded_point, product;
static struct ecc_scalar loaded_scalar;
static mpz_t x, y;

static const char *library_start(void) {
    report_nettle();
    ecc_point_init(&loaded_point, NETTLE_CURVE());
    ecc_point_init(&product, NETTLE_CURVE());
    ecc_scalar_init(&loaded_scalar, NETTLE_CURVE());
    mpz_inits(x, y, NULL);
    return NULL;
}

static bool library_load(size_t lane, const uint8_t *scalar, const uint8_t *point) {
    (void)lane;
    nettle_mpz_set_str_256_u(x, FIELD_BYTES, point);
    nettle_mpz_set_str_256_u(y, FIELD_BYTES, point + FIELD_BYTES);
    if (!ecc_point_set(&loaded_point, x, y))
        return false;
    nettle_mpz_set_str_256_u(x, SCALAR_BYTES, scalar);
    return ecc_scalar_set(&loaded_scalar, x);
}

static void library_multiply(void) {
    ecc_point_mul(&product, &loaded_scalar, &loaded_point);
}

static bool library_store(size_t lane, uint8_t *point) {
    (void)lane;
    ecc_point_get(&product, x, y);
    nettle_mpz_get_str_256(FIELD_BYTES, point, x);
    nettle_mpz_get_str_256(FIELD_BYTES, point + FIELD_BYTES, y);
    return true;
}

#include <nettle/curve25519.h>

#include "peers/nettle.h"
#include "peers/x25519_adapter.h"

static const char *library_start(void) {
    report_nettle();
    return NULL;
}

static void multiply_all(void) {
    curve25519_mul(products[0], scalars[0], points[0]);
}

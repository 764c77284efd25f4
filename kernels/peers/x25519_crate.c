#include "peers/crate.h"
#include "peers/x25519_adapter.h"

static void multiply_all(void) {
    crate_x25519(products[0], scalars[0], points[0]);
}

#include "field/binary/pair_products.h"
#include "compat/names.h"
#define pair_select own_pair_select /* It had none, so a kernel may define one. */

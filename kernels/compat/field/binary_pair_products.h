#include "field/binary/pair_products.h"
#include "compat/names.h"

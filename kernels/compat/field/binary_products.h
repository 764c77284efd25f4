#include "field/binary/products.h"
#include "compat/names.h"

#include "field/simd/fma_products.h"
#include "compat/names.h"

#include "field/simd/avx2_products.h"
#include "compat/names.h"

#include "field/simd/ifma_montgomery.h"
#include "compat/names.h"

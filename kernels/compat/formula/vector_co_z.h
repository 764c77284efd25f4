#include "formula/simd_co_z.h"
#include "compat/names.h"

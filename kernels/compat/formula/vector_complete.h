#include "formula/simd_complete_avx2.h"
#include "compat/names.h"

#include "field/simd/avx2.h"
#include "compat/names.h"

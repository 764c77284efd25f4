#include "field/simd/fma.h"
#include "compat/names.h"

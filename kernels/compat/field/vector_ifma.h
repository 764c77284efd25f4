#include "field/simd/ifma.h"
#include "compat/names.h"

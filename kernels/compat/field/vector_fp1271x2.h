#include "field/simd/fp1271x2.h"
#include "compat/names.h"

#include "field/simd/field.h"
#include "compat/names.h"

#include "field/simd/odd_lanes.h"
#include "compat/names.h"

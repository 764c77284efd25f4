#include "field/simd/ifma_25519.h"
#include "compat/names.h"

#include "field/simd/avx2_primes.h"
#include "compat/names.h"

#ifdef CURVE_25519
#include "field/primes.h"
#else
#include "curve/parameters.h"
#endif
#include "compat/names.h"

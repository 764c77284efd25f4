/* The NIST random curve whose field has CURVE_BITS bits. */
#pragma once

#if CURVE_BITS == 233
#include "curve/b233.h"
#elif CURVE_BITS == 409
#include "curve/b409.h"
#else
#error "needs CURVE_BITS, 233 or 409"
#endif

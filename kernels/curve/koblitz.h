/* The Koblitz curve that the catalogue's CURVE_BITS names. */
#pragma once

#if CURVE_BITS == 233
#include "curve/k233.h"
#elif CURVE_BITS == 409
#include "curve/k409.h"
#else
#error "needs CURVE_BITS, 233 or 409"
#endif

/* The sizes and the group order of the curve that the catalogue names with -DCURVE_<ID>. */
#pragma once

#include "curve/order.h"

#if defined(CURVE_B233)
enum { FIELD_BYTES = 30, SCALAR_BYTES = 30 };
#elif defined(CURVE_B409)
enum { FIELD_BYTES = 52, SCALAR_BYTES = 52 };
#elif defined(CURVE_K233)
enum { FIELD_BYTES = 30, SCALAR_BYTES = 29 };
#elif defined(CURVE_K409)
enum { FIELD_BYTES = 52, SCALAR_BYTES = 51 };
#else
#include "field/primes.h"
enum { FIELD_BYTES = (FE_BITS + 7) / 8, SCALAR_BYTES = FIELD_BYTES };
#endif

enum { POINT_BYTES = 2 * FIELD_BYTES, SCALAR_WORDS = (SCALAR_BYTES + 7) / 8 };

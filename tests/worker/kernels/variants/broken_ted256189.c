/* The real kernel with one sign lost: negative digits add the positive multiple. */
#include "field/fp256189/comba.h"
#include "curve/ted256189.h"
#define cached_negate(r, p) (*(r) = *(p))
#include "method/wnaf.h"
#include "method/scalarmult_kernel.h"

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var);

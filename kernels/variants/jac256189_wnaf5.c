#include "field/fp256189/mulx.h"
#include "curve/jac256189.h"
#include "method/wnaf.h"
#include "method/scalarmult_kernel.h"

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var);

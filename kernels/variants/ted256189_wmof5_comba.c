#include "field/fp256189/comba.h"
#include "curve/ted256189.h"
#include "method/wmof.h"
#include "method/scalarmult_kernel.h"

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var);

#include "curve/ted1271gls.h"
#include "formula/edwards_gls.h"
#include "method/gls.h"
#include "method/scalarmult_kernel.h"

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var);

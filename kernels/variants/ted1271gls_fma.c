/* The GLS method with each point operation in four lanes of doubles. Variable time. */
#define WITH_MULX

#include "field/simd/fp1271x2.h"
#include "curve/ted1271gls.h"
#include "formula/simd_edwards_gls.h"
#include "method/gls_unmerged.h"
#include "method/scalarmult_kernel.h"

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = formulas_start);

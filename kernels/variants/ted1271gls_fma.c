/* The GLS method with each point operation in four lanes of doubles. Variable time. */
#define IN_LANES
#define WITH_MULX

#include "field/simd/fp1271x2.h"
#include "curve/ted1271gls.h"
#include "method/gls_unmerged.h"
#include "method/scalarmult_kernel.h"

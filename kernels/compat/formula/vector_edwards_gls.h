#include "formula/simd_edwards_gls.h"
#include "compat/names.h"
#define KERNEL_START formulas_start

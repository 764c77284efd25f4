#include "formula/simd_complete_ifma.h"
#include "compat/names.h"
#define KERNEL_START formulas_start
#define point_from_affine point_from_affine_var

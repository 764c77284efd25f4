#include "formula/simd_edwards.h"
#include "compat/names.h"
#define KERNEL_START formulas_start

/* The regular scalar multiplication of Massolino et al. on one processor. The catalogue sets the
 * curve. */
#define PROCESSORS 1

#include "method/always_add.h"
#include "method/scalarmult_kernel.h"

SCALARMULT_KERNEL(scalar_multiply, scalar_reduce, .start = curve_start);

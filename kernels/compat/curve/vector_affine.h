#include "curve/word_affine.h"
#include "compat/names.h"

#define affine_encode affine_encode_var
#define KERNEL_REDUCE_SCALAR scalar_reduce

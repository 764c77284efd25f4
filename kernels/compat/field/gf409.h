#include "field/binary/gf409.h"
#define FE_BINARY_IS_WHOLE
#include "compat/names.h"

#include "field/binary/gf251.h"
#define FE_BINARY_IS_WHOLE
#include "compat/names.h"

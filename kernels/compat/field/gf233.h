#include "field/binary/gf233.h"
#define FE_BINARY_IS_WHOLE
#include "compat/names.h"

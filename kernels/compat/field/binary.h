#include "field/binary/field.h"
#define FE_BINARY_IS_WHOLE
#include "compat/names.h"

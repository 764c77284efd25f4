#include "field/binary/clmul.h"
#include "compat/names.h"

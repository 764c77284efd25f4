#include "field/binary/pairs.h"
#include "compat/names.h"

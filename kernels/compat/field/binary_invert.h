#include "field/binary/invert.h"
#include "compat/names.h"

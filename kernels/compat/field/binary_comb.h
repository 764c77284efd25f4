#include "field/binary/comb.h"
#include "compat/names.h"

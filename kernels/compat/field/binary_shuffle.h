#include "field/binary/shuffle.h"
#include "compat/names.h"

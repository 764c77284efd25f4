#include "field/binary/lookup.h"
#include "compat/names.h"

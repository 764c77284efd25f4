#include "field/binary/element.h"
#include "compat/names.h"

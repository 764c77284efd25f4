#include "field/fp256189/comba.h"
#include "compat/names.h"

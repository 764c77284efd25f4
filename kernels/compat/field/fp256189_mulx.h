#include "field/fp256189/mulx.h"
#include "compat/names.h"

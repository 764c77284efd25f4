#include "field/mulx/p384.h"
#include "compat/names.h"

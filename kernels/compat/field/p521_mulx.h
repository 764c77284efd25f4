#include "field/mulx/p521.h"
#include "compat/names.h"

#include "field/mulx/brainpoolp512r1.h"
#include "compat/names.h"

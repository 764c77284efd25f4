#include "field/mulx/p256.h"
#include "compat/names.h"

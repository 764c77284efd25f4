#include "field/mulx/reduced.h"
#include "compat/names.h"

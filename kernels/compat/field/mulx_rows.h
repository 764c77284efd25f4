#include "field/mulx/rows.h"
#include "compat/names.h"

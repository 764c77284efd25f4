#include "field/mulx/field.h"
#include "compat/names.h"

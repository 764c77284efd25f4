#include "field/fp256189/field.h"
#include "compat/names.h"

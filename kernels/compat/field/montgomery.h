#include "field/montgomery/field.h"
#include "compat/names.h"

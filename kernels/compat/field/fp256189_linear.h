#include "field/fp256189/linear.h"
#include "compat/names.h"

#include "field/mulx/element.h"
#include "compat/names.h"

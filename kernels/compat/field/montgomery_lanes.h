#include "field/montgomery/lanes.h"
#include "compat/names.h"

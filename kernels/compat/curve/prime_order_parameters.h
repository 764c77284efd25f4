#include "curve/parameters.h"
#include "compat/names.h"

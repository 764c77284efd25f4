#include "field/integers/divsteps_fixed.h"
#include "compat/names.h"

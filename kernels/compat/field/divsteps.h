#include "field/integers/divsteps_var.h"
#include "compat/names.h"

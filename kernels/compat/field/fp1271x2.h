#include "field/fp1271/quadratic.h"
#include "compat/names.h"

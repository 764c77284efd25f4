#include "field/integers/signed62.h"
#include "compat/names.h"

#include "field/integers/words.h"
#include "compat/names.h"

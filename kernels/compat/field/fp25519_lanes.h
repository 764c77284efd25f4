#include "field/fp25519/lanes.h"
#include "compat/names.h"

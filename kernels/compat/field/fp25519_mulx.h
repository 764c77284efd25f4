#include "field/mulx/fp25519.h"
#include "compat/names.h"

#include "field/fp25519/doubles.h"
#include "compat/names.h"

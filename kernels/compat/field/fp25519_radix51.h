#include "field/fp25519/radix51.h"
#include "compat/names.h"

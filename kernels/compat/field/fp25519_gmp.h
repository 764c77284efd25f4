#include "field/fp25519/radix51_gmp.h"
#include "compat/names.h"

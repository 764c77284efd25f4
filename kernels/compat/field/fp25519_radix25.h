#include "field/fp25519/radix25.h"
#include "compat/names.h"

#include "field/binary/pair_frobenius.h"
#include "compat/names.h"

#include "field/binary/vpclmul.h"
#include "compat/names.h"

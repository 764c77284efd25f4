#include "field/binary/byte_tables.h"
#include "compat/names.h"

#include "field/binary/half_trace.h"
#include "compat/names.h"

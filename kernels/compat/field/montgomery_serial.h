#include "field/montgomery/serial.h"
#include "compat/names.h"

#include "field/fp1271/base.h"
#include "compat/names.h"

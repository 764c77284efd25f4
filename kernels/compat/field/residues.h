#include "field/montgomery/residues.h"
#include "compat/names.h"

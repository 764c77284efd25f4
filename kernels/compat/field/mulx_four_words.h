#include "field/mulx/four_words.h"
#include "compat/names.h"

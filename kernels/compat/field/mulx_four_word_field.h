#include "field/mulx/four_word_field.h"
#include "compat/names.h"

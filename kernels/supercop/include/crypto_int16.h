#pragma once

#include <inttypes.h>

typedef int16_t crypto_int16;
typedef uint16_t crypto_int16_unsigned;

#define CB_INTEGER crypto_int16
#define CB_INTEGER_SIGNED 1
#include "cb_integer.h"

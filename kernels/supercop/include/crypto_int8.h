#pragma once

#include <inttypes.h>

typedef int8_t crypto_int8;
typedef uint8_t crypto_int8_unsigned;

#define CB_INTEGER crypto_int8
#define CB_INTEGER_SIGNED 1
#include "cb_integer.h"

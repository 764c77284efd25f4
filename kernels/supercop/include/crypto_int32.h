#pragma once

#include <inttypes.h>

typedef int32_t crypto_int32;
typedef uint32_t crypto_int32_unsigned;

#define CB_INTEGER crypto_int32
#define CB_INTEGER_SIGNED 1
#include "cb_integer.h"

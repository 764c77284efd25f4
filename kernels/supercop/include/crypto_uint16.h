#pragma once

#include <inttypes.h>

typedef uint16_t crypto_uint16;
typedef int16_t crypto_uint16_signed;

#define CB_INTEGER crypto_uint16
#define CB_INTEGER_SIGNED 0
#include "cb_integer.h"

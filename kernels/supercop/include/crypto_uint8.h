#pragma once

#include <inttypes.h>

typedef uint8_t crypto_uint8;
typedef int8_t crypto_uint8_signed;

#define CB_INTEGER crypto_uint8
#define CB_INTEGER_SIGNED 0
#include "cb_integer.h"

#pragma once

#include <inttypes.h>

typedef uint32_t crypto_uint32;
typedef int32_t crypto_uint32_signed;

#define CB_INTEGER crypto_uint32
#define CB_INTEGER_SIGNED 0
#include "cb_integer.h"

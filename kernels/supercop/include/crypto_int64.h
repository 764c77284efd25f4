#pragma once

#include <inttypes.h>

typedef int64_t crypto_int64;
typedef uint64_t crypto_int64_unsigned;

#define CB_INTEGER crypto_int64
#define CB_INTEGER_SIGNED 1
#include "cb_integer.h"

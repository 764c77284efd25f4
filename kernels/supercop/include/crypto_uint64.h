#pragma once

#include <inttypes.h>

typedef uint64_t crypto_uint64;
typedef int64_t crypto_uint64_signed;

#define CB_INTEGER crypto_uint64
#define CB_INTEGER_SIGNED 0
#include "cb_integer.h"

/* The descriptor of a peer whose X25519 is one call on byte strings. */
#pragma once

#define X25519_OF_LIBRARY
#include "method/x25519_kernel.h"

#pragma once

#include "harness/chain.h"

#ifdef KERNEL_START
CHAIN_KERNEL(.start = KERNEL_START);
#else
CHAIN_KERNEL();
#endif

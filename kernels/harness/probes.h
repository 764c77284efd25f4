/* Loops of known cost. Each returns counter ticks, without the cost of reading the counter. */
#pragma once

#include <stddef.h>

#include "harness/gate.h"

enum { MULTIPLY_LINKS = 4000, ADD_LINKS = 12000, NOP_COUNT = 32000 };

/* Call on each thread, once its counter is chosen. Returns the cost of an empty reading. */
double probes_start(void);

/* A dependent chain of multiplications: the clock probe. */
double probe_multiply(void);
/* A dependent chain of register additions, one cycle each: the check on the clock probe. */
double probe_add(void);
/* Bound by issue width, which a busy sibling thread shares: the contention probe. */
double probe_nops(void);

probe_block probe_whole_block(void);

void do_nothing(size_t unused);

/* Runs a function of this very program on the real processor, one straight block at a time.
 *
 * The worker decodes each block when it is first reached, and returns a copy that also writes down
 * addresses and operands. Each copy ends by coming here, to be logged and to find the next.
 * worker/curvebench_worker/inside/ is the other half. */
#pragma once

#include "harness/harness.h"

/* Why a traced call ended early, as its process's status. It has printed the details. */
enum { TRACE_ENDED = 0, TRACE_REFUSED = 67 };

/* Blocks and the log are shared with the processes that are forked from now on. */
void tracer_start(FILE *in, FILE *out, uint64_t most_steps);
/* The first call is logged and its blocks are counted. A later one is `compared` with it, and at
 * the first difference its process prints where that was, and exits. */
void tracer_call(void (*function)(size_t), size_t argument, bool compared);
/* A line with each block of the first call, and how often it ran. */
void tracer_print_counts(void);

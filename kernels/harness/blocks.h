/* The copies of the blocks that a traced call has reached. */
#pragma once

#include "harness/harness.h"

typedef struct {
    _Atomic uint64_t address;
    uint64_t copy;
    uint64_t steps; /* its instructions */
    uint64_t words; /* the values that its copy writes down */
    _Atomic uint64_t runs;
} block;

enum { BLOCK_SLOTS = 1 << 16 };

extern block *blocks;

void blocks_start(FILE *in, FILE *out);
/* Asks the worker for a copy. It may be called in a signal handler, by any thread. */
void blocks_fetch(uint64_t address);

/* The block at `address`, or the empty slot where it belongs. A macro, since its main caller may
 * not touch vector registers, and a compiler would inline no ordinary function there. */
#define FIND_BLOCK(slot, wanted)                                                                   \
    for (uint64_t at_ = (wanted) * 0x9e3779b97f4a7c15 >> 48;                                       \
         (slot) = &blocks[at_ % BLOCK_SLOTS], (slot)->address && (slot)->address != (wanted);)     \
    at_++

/* Memory that stays shared after a fork, and costs nothing until it is used. */
void *shared_memory(size_t bytes);
_Noreturn void refuse_trace(const char *reason);

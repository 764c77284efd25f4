/* A new input for every sample: a branch predictor would learn a pool of them. */
#pragma once

#include "harness/harness.h"

void inputs_start(const uint8_t *first, uint64_t seed, bool mix_fixed);
/* Loads every lane with fresh random bytes and its own last output. Under `mix_fixed` a coin
 * decides to use a fixed secret with three bits set instead, and the call then returns true.
 * Until outputs are collected it loads the same input again, so the seed decides what is run. */
bool inputs_load_next(void);
void inputs_collect_outputs(size_t repeats);
/* A JSON object, from which the worker checks this launch's calls. */
void inputs_print_trail(FILE *out);

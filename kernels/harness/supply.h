/* Inputs that must be valid, such as signatures. Another process makes them, so that neither the
 * caches nor the branch predictor of a timed call have met the work of making its input. */
#pragma once

#include "harness/harness.h"

/* One on each line. The seed decides which is used first. */
void supply_read(FILE *in, uint64_t seed);
void supply_next(uint8_t *supplied);

/* The arguments of one launch, each given as NAME=VALUE. */
#pragma once

#include <sched.h>

#include "harness/harness.h"

enum { MAX_SAMPLES = 1000 };

typedef struct {
    int cpus[CPU_SETSIZE]; /* in order of preference, one per core */
    size_t cpu_count;
    size_t samples;  /* gated samples wanted */
    size_t enough;   /* how many of them are worth more than a few milliseconds */
    double wait;     /* seconds that may go to waiting for them */
    double patience; /* of those, for the first. If it is 0, samples are forced after the wait */
    double ceiling;  /* the highest believable floor */
    long pmu_type;   /* negative for the TSC */
    bool mix_fixed;  /* for the timing test: half of the samples get one fixed scalar */
    size_t warm_up;  /* calls with which its partner warmed up, or 0 */
    uint64_t seed;
    uint8_t input[MAX_BYTES]; /* a known answer's input, where the chain of inputs starts */
} launch_options;

void read_options(launch_options *options, int count, char **arguments);

/* A kernel of constant cost, on which the gate is tried. It is bound by issue width, and
 * offers its CPU in the middle of each call: some schedulers would seldom take it. */
#include <sched.h>

#include "harness/kernel.h"
#include "harness/probes.h"

enum { BURSTS = 96 };

static bool load(size_t lane, const uint8_t *input) {
    (void)lane, (void)input;
    return true;
}

static void run(size_t repeats) {
    for (size_t i = 0; i < BURSTS * repeats; i++) {
        probe_nops();
        if (i == BURSTS / 2)
            sched_yield();
    }
}

static bool store(size_t lane, uint8_t *output) {
    (void)lane;
    output[0] = 0;
    return true;
}

const cb_kernel cb_this_kernel = {
    .fresh_bytes = 1, .output_bytes = 1, .load = load, .run = run, .store = store};

#include "harness/gate.h"

#include "harness/order.h"
#include "harness/probes.h"

static const double CHAINS_AGREE = 0.005, BLOCK_IS_STEADY = 0.015;
static const double CLOCK_IS_STEADY = 0.01, NEAR_FLOOR = 0.03;

/* False for a failed reading. */
static bool within(double value, double reference, double tolerance) {
    return fabs(value - reference) <= tolerance * reference;
}

static double by_clock_probe(const gate *state, double multiply) {
    return MULTIPLY_LINKS * state->multiply_latency / multiply;
}

static double cycles_per_tick(const gate *state, double multiply) {
    return state->counts_cycles ? 1 : by_clock_probe(state, multiply);
}

/* Contention only ever slows a chain, so the fastest readings give the true latency. */
static int multiply_latency(const probe_block *block) {
    double multiply = INFINITY, add = INFINITY;
    for (int i = 0; i < BLOCK_READINGS; i++) {
        multiply = fmin(multiply, block->multiply[i]);
        add = fmin(add, block->add[i]);
    }
    const double latency = (multiply / MULTIPLY_LINKS) / (add / ADD_LINKS);
    return latency > 3 && latency < 32 ? (int)lround(latency) : 3;
}

void gate_calibrate(gate *state, const probe_block *block, double ceiling) {
    state->multiply_latency = multiply_latency(block);
    double add[BLOCK_READINGS], nops[BLOCK_READINGS];
    for (int i = 0; i < BLOCK_READINGS; i++) {
        /* One chain against the other on a PMU too, so that their fixed costs cancel. */
        add[i] = block->add[i] * by_clock_probe(state, block->multiply[i]);
        nops[i] = block->nops[i] * cycles_per_tick(state, block->multiply[i]);
    }
    sort_values(add, BLOCK_READINGS);
    sort_values(nops, BLOCK_READINGS);
    const int q1 = BLOCK_READINGS / 4, middle = BLOCK_READINGS / 2, q3 = BLOCK_READINGS - 1 - q1;
    if (within(add[middle], ADD_LINKS, CHAINS_AGREE) &&
        within(nops[q3], nops[q1], BLOCK_IS_STEADY) && nops[middle] <= ceiling)
        state->floor = nops[middle];
}

double gate_cycles_per_tick(const gate *state, bracket before, bracket after) {
    return cycles_per_tick(state, (before.multiply + after.multiply) / 2);
}

bool gate_is_quiet(const gate *state, bracket side) {
    return within(side.nops * cycles_per_tick(state, side.multiply), state->floor, NEAR_FLOOR);
}

verdict gate_judge(const gate *state, bracket before, bracket after) {
    if (isnan(before.multiply + before.nops + after.multiply + after.nops))
        return UNCOUNTED;
    if (!gate_is_quiet(state, before) || !gate_is_quiet(state, after))
        return BUSY;
    return within(after.multiply, before.multiply, CLOCK_IS_STEADY) ? PASSED : CLOCK_MOVED;
}

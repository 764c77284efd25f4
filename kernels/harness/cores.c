#include "harness/cores.h"

#include <math.h>
#include <sched.h>

#include "harness/counter.h"
#include "harness/order.h"
#include "harness/probes.h"

enum { HAND_OFFS = 5 };

core cores[CB_THREADS];

static long chosen_pmu;
static double floor_ceiling;

static void on_every_core(void (*task)(void *)) {
    for (size_t helper = 1; helper < CB_THREADS; helper++)
        cb_helper_post(helper, task, &cores[helper]);
    task(&cores[0]);
    for (size_t helper = 1; helper < CB_THREADS; helper++)
        cb_helper_wait(helper);
}

static void pin(void *own) {
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET((size_t)((core *)own)->cpu, &set);
    if (sched_setaffinity(0, sizeof set, &set))
        fail(EXIT_UNSUPPORTED, "cannot pin a thread to its CPU");
}

void cores_pin(const int *cpus, size_t count, size_t first) {
    for (size_t i = 0; i < CB_THREADS; i++)
        cores[i].cpu = cpus[(first + i) % count];
    on_every_core(pin);
}

static void start_counter(void *own) {
    if (chosen_pmu >= 0 && counter_use_pmu((uint32_t)chosen_pmu))
        fail(EXIT_UNSUPPORTED, "the PMU's cycle counter can no longer be opened");
    ((core *)own)->gate.counts_cycles = counter_is_pmu();
    probes_start();
}

void cores_start_counters(long pmu_type) {
    chosen_pmu = pmu_type;
    on_every_core(start_counter);
}

static void calibrate(void *own) {
    gate *state = &((core *)own)->gate;
    if (state->floor > 0)
        return;
    const probe_block block = probe_whole_block();
    gate_calibrate(state, &block, floor_ceiling);
}

bool cores_find_floor(double ceiling) {
    floor_ceiling = ceiling;
    on_every_core(calibrate);
    bool found = true;
    for (size_t i = 0; i < CB_THREADS; i++)
        found = found && cores[i].gate.floor > 0;
    return found;
}

/* The contention probes stand nearest to the kernel, on both sides. */
static void probe_before(void *own) {
    const double multiply = probe_multiply();
    ((core *)own)->before = (bracket){.multiply = multiply, .nops = probe_nops()};
}

static void probe_after(void *own) {
    const double nops = probe_nops();
    ((core *)own)->after = (bracket){.multiply = probe_multiply(), .nops = nops};
}

bool cores_probe_before(void) {
    on_every_core(probe_before);
    bool quiet = true;
    for (size_t i = 0; i < CB_THREADS; i++)
        quiet = quiet && gate_is_quiet(&cores[i].gate, cores[i].before);
    return quiet;
}

verdict cores_probe_after(void) {
    on_every_core(probe_after);
    verdict outcome = PASSED;
    for (size_t i = 0; i < CB_THREADS && outcome == PASSED; i++)
        outcome = gate_judge(&cores[i].gate, cores[i].before, cores[i].after);
    return outcome;
}

static void empty_task(void *unused) {
    (void)unused;
}

static void round_trip(size_t helper) {
    cb_helper_post(helper, empty_task, NULL);
    cb_helper_wait(helper);
}

double cores_hand_off(void) {
    double farthest = 0;
    for (size_t helper = 1; helper < CB_THREADS; helper++) {
        double trips[HAND_OFFS];
        for (int i = 0; i < HAND_OFFS; i++)
            trips[i] = counter_time(round_trip, helper) - counter_time(do_nothing, 0);
        sort_values(trips, HAND_OFFS);
        farthest = fmax(farthest, trips[HAND_OFFS / 2]);
    }
    return farthest;
}

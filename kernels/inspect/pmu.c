/* Tries the PMU, in a process of its own since a forbidden `rdpmc` is fatal.
 *
 * Usage: pmu CPU PMU_TYPE. Prints an errno or 0, the TSC ticks that an empty measurement takes, the
 * cycles per addition, and how many blocks of probes passed the gate on the PMU and on the TSC. */
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <x86intrin.h>

#include "harness/counter.h"
#include "harness/gate.h"
#include "harness/harness.h"
#include "harness/probes.h"
#include "inspect/pin.h"

enum { READINGS = 200, ENOUGH_BLOCKS = 40 };
static const double PATIENCE_SECONDS = 0.5;

/* On the TSC, since a guest's PMU stands still while its hypervisor handles a trapped reading. */
static double reading_ticks(void) {
    double fewest = INFINITY;
    for (int i = 0; i < READINGS; i++) {
        const uint64_t start = __rdtsc();
        counter_time(do_nothing, 0);
        fewest = fmin(fewest, (double)(__rdtsc() - start));
    }
    return fewest;
}

static void *count_if_quiet(void *count) {
    probes_start();
    gate state = {.counts_cycles = counter_is_pmu()};
    const probe_block block = probe_whole_block();
    gate_calibrate(&state, &block, INFINITY);
    const bracket before = {block.multiply[0], block.nops[0]};
    const bracket after = {block.multiply[1], block.nops[1]};
    *(int *)count += gate_judge(&state, before, after) == PASSED;
    return NULL;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 1;
    const int error =
        pin_to(argv[1]) ? counter_use_pmu((uint32_t)strtoul(argv[2], NULL, 10)) : errno;
    if (error) {
        printf("%d nan nan 0 0\n", error);
        return 0;
    }
    probes_start();
    double fastest = NAN;
    for (int i = 0; i < READINGS; i++)
        fastest = fmin(fastest, probe_add());

    /* In turn, so that both clocks meet the same neighbour. A new thread reads the TSC. */
    int on_pmu = 0, on_tsc = 0;
    const double end = seconds_now() + PATIENCE_SECONDS;
    while (on_pmu < ENOUGH_BLOCKS && on_tsc < ENOUGH_BLOCKS && seconds_now() < end) {
        count_if_quiet(&on_pmu);
        pthread_t other;
        if (pthread_create(&other, NULL, count_if_quiet, &on_tsc) == 0)
            pthread_join(other, NULL);
    }
    printf("0 %f %f %d %d\n", reading_ticks(), fastest / ADD_LINKS, on_pmu, on_tsc);
    return 0;
}

/* Disturbs some CPUs for three quarters of the time, until its input closes.
 * Usage: busy CPU... It offers each CPU back often, so that it cuts into many calls. */
#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "harness/harness.h"
#include "harness/probes.h"

static const double SPELL_SECONDS = 0.012;
enum { PAUSE_NANOSECONDS = 4000000, BURSTS = 32 };

static void *disturb(void *unused) {
    for (;;) {
        const double end = seconds_now() + SPELL_SECONDS;
        while (seconds_now() < end) {
            for (int i = 0; i < BURSTS; i++)
                probe_nops();
            sched_yield();
        }
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    }
    return unused;
}

static bool start_on(size_t cpu) {
    if (cpu >= CPU_SETSIZE)
        return false;
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET(cpu, &set); // NOLINT(clang-analyzer-security.ArrayBound): checked above
    pthread_attr_t placement;
    pthread_t thread;
    return !pthread_attr_init(&placement) &&
           !pthread_attr_setaffinity_np(&placement, sizeof set, &set) &&
           !pthread_create(&thread, &placement, disturb, NULL);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (!start_on(strtoul(argv[i], NULL, 10)))
            return 1;
    while (getchar() != EOF)
        continue;
    return 0;
}

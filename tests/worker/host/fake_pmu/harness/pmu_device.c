/* Stands in for a PMU: a narrow counter that runs at the core's rate, worked out from the TSC.
 * FAKE_ERRNO, FAKE_MULTIPLEXED, FAKE_RATE, FAKE_TRAPPED and FAKE_JITTER choose a fault. */
#include "harness/pmu_device.h"

#include <errno.h>
#include <x86intrin.h>

#ifndef FAKE_ERRNO
#define FAKE_ERRNO 0
#endif
#ifndef FAKE_RATE
#define FAKE_RATE 1
#endif

/* So narrow that it wraps during many of the samples. */
enum { WIDTH = 20, LINKS = 4000 };

static _Thread_local struct perf_event_mmap_page page;
static _Thread_local double cycles_per_tick;

static uint64_t ticks(void) {
    _mm_lfence();
    const uint64_t now = __rdtsc();
    _mm_lfence();
    return now;
}

volatile struct perf_event_mmap_page *pmu_open(uint32_t pmu_type) {
    (void)pmu_type;
    errno = FAKE_ERRNO;
    for (int i = 0; i < 2000; i++) {
        uint64_t link = 3, turns = LINKS / 100;
        const uint64_t start = ticks();
        __asm__ volatile("1: .rept 100\n imul %0, %0\n .endr\n dec %1\n jnz 1b"
                         : "+&r"(link), "+&r"(turns));
        const double rate = 3.0 * LINKS / (double)(ticks() - start);
        cycles_per_tick = rate > cycles_per_tick ? rate : cycles_per_tick;
    }
    page = (struct perf_event_mmap_page){.index = 1, .pmc_width = WIDTH, .cap_user_rdpmc = 1};
    return FAKE_ERRNO ? NULL : &page;
}

uint64_t pmu_read_register(uint32_t number) {
    (void)number;
#ifdef FAKE_MULTIPLEXED
    page.lock += 2;
#endif
    uint64_t now = ticks();
#ifdef FAKE_TRAPPED
    /* The counter stands still while the hypervisor works. */
    static uint64_t in_hypervisor;
    const uint64_t entered = now;
    while ((now = ticks()) < entered + 2000)
        continue;
    in_hypervisor += now - entered;
    now -= in_hypervisor;
#endif
#ifdef FAKE_JITTER
    /* Now and then an exit adds to the count. */
    static uint64_t added, state;
    state = state * 6364136223846793005 + 1442695040888963407;
    added += state >> 63 ? (state >> 32) % 200 + 150 : 0;
    now += added;
#endif
    const double cycles = (double)(now % (1ULL << 50)) * cycles_per_tick * FAKE_RATE;
    return (uint64_t)cycles % (1U << WIDTH);
}

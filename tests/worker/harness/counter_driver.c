/* Stands in for a 48-bit PMU whose two readings the test chooses. */
#include "harness/counter.h"
#include "harness/pmu_device.h"

static struct perf_event_mmap_page page;
static uint64_t value, value_at_end;

volatile struct perf_event_mmap_page *pmu_open(uint32_t pmu_type) {
    (void)pmu_type;
    return &page;
}

uint64_t pmu_read_register(uint32_t number) {
    (void)number;
    return value;
}

/* Multiplexed, it counts for 5 ms of 10, and Linux updates the page as it does so. */
static void work(size_t multiplexed) {
    value = value_at_end;
    if (multiplexed) {
        page.time_enabled += 10000000;
        page.time_running += 5000000;
        page.lock += 2;
    }
}

/* NOLINTNEXTLINE(misc-use-internal-linkage): the test calls it through ctypes. */
double scripted_reading(uint64_t start, uint64_t end, uint32_t index, bool multiplexed) {
    page = (struct perf_event_mmap_page){.index = index, .pmc_width = 48, .cap_user_rdpmc = 1};
    value = start;
    value_at_end = end;
    return counter_use_pmu(0) ? -1 : counter_time(work, multiplexed);
}

#pragma once

#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>

static inline bool pin_to(const char *number) {
    const size_t cpu = strtoul(number, NULL, 10);
    if (cpu >= CPU_SETSIZE)
        return false;
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET(cpu, &set); // NOLINT(clang-analyzer-security.ArrayBound): checked above
    return sched_setaffinity(0, sizeof set, &set) == 0;
}

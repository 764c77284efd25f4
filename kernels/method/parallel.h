/* Fork and join for every threaded kernel. Tasks go to the harness's spinning helpers or, with
 * -DSPAWN, to a thread that is started for the call. Helpers are numbered from 1.
 *
 * * A kernel with a split point names it in the catalogue, `splits = { split = 98 }`, and gets it
 * as the macro SPLIT. Its descriptor's `balance` weighs its operations with cb_weigh and reports
 * each split with parallel_report_split. A run builds it again with those values. */
#pragma once

#include <stdatomic.h>

#include "field/integers/words.h"
#include "harness/kernel.h"

/* For what one thread writes while another runs: the adjacent-line prefetcher pairs cache lines. */
#define PARALLEL_APART _Alignas(128)

#ifdef SPAWN
#define parallel_fork cb_thread_start
#define parallel_join cb_thread_join
#else
#define parallel_fork cb_helper_post
#define parallel_join cb_helper_wait
#endif

/* Hands data to one other thread between a fork and its join. Zero at first, and after each use. */
typedef struct {
    PARALLEL_APART atomic_bool raised;
} parallel_event;

CB_INLINE void parallel_signal(parallel_event *event) {
    atomic_store_explicit(&event->raised, true, memory_order_release);
}

CB_INLINE void parallel_await(parallel_event *event) {
    while (!atomic_load_explicit(&event->raised, memory_order_acquire))
        cb_relax();
    atomic_store_explicit(&event->raised, false, memory_order_relaxed);
}

/* Rounds `balanced` into the range in which the kernel is right. */
static inline void parallel_report_split(const char *name, double balanced, long least, long most) {
    const double above = balanced > (double)least ? balanced : (double)least;
    cb_report_parameter(name, above < (double)most ? (long)(above + 0.5) : most);
}

/* Threads that a kernel starts for one call, each on the core of the helper that it stands for. */
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>

#include "harness/cores.h"

/* Time for a thread to fall asleep, or to finish exiting. */
static const double SETTLING_SECONDS = 50e-6;

typedef struct {
    _Alignas(128) void (*task)(void *);
    void *argument;
    pthread_t thread;
    pthread_attr_t placement;
    sem_t wake;
} spawned;

static spawned threads[CB_THREADS];
static bool has_spawned, vacated;

static void *perform(void *own) {
    const spawned *self = own;
    self->task(self->argument);
    return NULL;
}

void cb_thread_start(size_t helper, void (*task)(void *), void *argument) {
    spawned *own = &threads[helper];
    own->task = task;
    own->argument = argument;
    has_spawned = true;
    if (pthread_create(&own->thread, vacated ? &own->placement : NULL, perform, own))
        fail(EXIT_UNSUPPORTED, "cannot start a thread");
}

/* It spins, because waking a caller that slept would add to the time. */
void cb_thread_join(size_t helper) {
    while (pthread_tryjoin_np(threads[helper].thread, NULL))
        cb_relax();
}

bool kernel_spawns(void) {
    return has_spawned;
}

static void sleep_until_woken(void *own) {
    while (sem_wait(&((spawned *)own)->wake))
        continue;
}

static void settle(void) {
    const double end = seconds_now() + SETTLING_SECONDS;
    while (seconds_now() < end)
        continue;
}

static cpu_set_t cores_between(size_t first, size_t end) {
    cpu_set_t set;
    CPU_ZERO(&set);
    for (size_t i = first; i < end; i++)
        CPU_SET((size_t)cores[i].cpu, &set);
    return set;
}

static void confine_caller(size_t core_count) {
    const cpu_set_t set = cores_between(0, core_count);
    if (sched_setaffinity(0, sizeof set, &set))
        fail(EXIT_UNSUPPORTED, "cannot pin a thread to its CPU");
}

void spawn_vacate_cores(void) {
    for (size_t helper = 1; helper < CB_THREADS; helper++) {
        spawned *own = &threads[helper];
        const cpu_set_t set = cores_between(helper, helper + 1);
        if (sem_init(&own->wake, 0, 0) || pthread_attr_init(&own->placement) ||
            pthread_attr_setaffinity_np(&own->placement, sizeof set, &set))
            fail(EXIT_UNSUPPORTED, "cannot prepare a thread for its CPU");
        cb_helper_post(helper, sleep_until_woken, own);
    }
    /* A thread is born with its parent's CPUs: with only one, it would preempt the caller there. */
    confine_caller(CB_THREADS);
    vacated = true;
    settle();
}

void spawn_restore_helpers(void) {
    vacated = false;
    confine_caller(1);
    settle();
    for (size_t helper = 1; helper < CB_THREADS; helper++) {
        sem_post(&threads[helper].wake);
        cb_helper_wait(helper);
        sem_destroy(&threads[helper].wake);
        pthread_attr_destroy(&threads[helper].placement);
    }
}

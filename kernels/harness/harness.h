/* What the harness's own files share. */
#pragma once

#include <stdio.h>

#include "harness/kernel.h"

enum { MAX_BYTES = 4096, MAX_THREADS = 8 };

/* Exit codes that the worker tells apart; the reason goes to standard error. */
enum { EXIT_MISUSE = 64, EXIT_UNSUPPORTED = 65, EXIT_WRONG = 66 };

static inline size_t input_bytes(void) {
    const cb_kernel *kernel = &cb_this_kernel;
    return kernel->fresh_bytes + kernel->carried_bytes + kernel->supplied_bytes;
}

static inline size_t secret_bytes(void) {
    return cb_this_kernel.fresh_bytes - cb_this_kernel.open_bytes;
}

_Noreturn void fail(int code, const char *reason);

double seconds_now(void);

bool read_hex(uint8_t *bytes, size_t count, const char *text);
void write_hex(FILE *out, const uint8_t *bytes, size_t count);

void place_afresh(void);

/* The program, with no name, and each library: what was added to its addresses, and their end. */
void print_objects(FILE *out);

void describe(FILE *out);
void trace(int count, char **arguments, FILE *in, FILE *out);
void evaluate(FILE *in, FILE *out);
void supply(FILE *in, FILE *out);
void poison(FILE *in, FILE *out);
void measure(int count, char **arguments, FILE *in, FILE *out);

/* Helpers that share a core must yield it, or the caller would wait out their time slice. */
void start_helpers(size_t threads, bool yield);

/* True once the kernel has started a thread of its own. */
bool kernel_spawns(void);
/* Around a timed call of such a kernel: the pinned helpers sleep in between. */
void spawn_vacate_cores(void);
void spawn_restore_helpers(void);

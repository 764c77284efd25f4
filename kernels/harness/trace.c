/* Traces one call for each line of input. The first sets the pattern for the others.
 *
 * Each is made in a forked process, so that all start from one state of the heap and the library.
 * A threaded kernel's helpers would not survive that, and it gets only the first. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "harness/blocks.h"
#include "harness/tracer.h"

enum { STACK_BYTES = 8 << 20, PAINT = 0xa5, CHAIN_REPEATS = 100 };

static uint8_t input[MAX_BYTES], *stack;
static bool compared;

static size_t repeats(void) {
    return cb_this_kernel.chain ? CHAIN_REPEATS : 1;
}

static void run_plainly(void) {
    cb_this_kernel.run(repeats());
}

static void run_traced(void) {
    tracer_call(cb_this_kernel.run, repeats(), compared);
}

static void load_all_lanes(void) {
    for (size_t lane = 0; lane < CB_BATCH; lane++)
        if (!cb_this_kernel.load(lane, input))
            refuse_trace("It refused one of the secrets.");
}

/* On a stack of its own, whose alignment does not change from one process to the next. */
static void call(void (*run)(void)) {
    ucontext_t caller, callee;
    getcontext(&callee);
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
    callee.uc_link = &caller;
    makecontext(&callee, run, 0);
    swapcontext(&caller, &callee);
}

static void print_output(FILE *out) {
    static uint8_t output[MAX_BYTES];
    fputs("output ", out);
    if (cb_this_kernel.store(0, output) && !cb_this_kernel.is_randomised)
        write_hex(out, output, cb_this_kernel.output_bytes);
    fputs("\n", out);
}

/* The first call binds symbols and fills pools, which a timed one never does. */
static void warm_up_and_measure_stack(FILE *out) {
    load_all_lanes();
    run_plainly();
    print_output(out);
    load_all_lanes();
    memset(stack, PAINT, STACK_BYTES);
    call(run_plainly);
    size_t untouched = 0;
    while (untouched < STACK_BYTES && stack[untouched] == PAINT)
        untouched++;
    const size_t chain = cb_this_kernel.chain ? cb_this_kernel.chain : 1;
    /* In whole words, since a written byte may happen to equal the paint. */
    fprintf(out, "sizes %zu %zu\n", STACK_BYTES - untouched / 8 * 8, repeats() * chain * CB_BATCH);
}

static void trace_one(FILE *out) {
    load_all_lanes();
    call(run_traced);
    if (compared) {
        fputs("same\n", out);
    } else {
        print_output(out);
        tracer_print_counts();
    }
    fflush(out);
}

static void trace_in_child(FILE *out) {
    const pid_t child = fork();
    if (child == 0) {
        /* A library's generator notices the fork and seeds itself again, as no timed call does. */
        if (cb_this_kernel.is_randomised)
            run_plainly();
        trace_one(out);
        _Exit(TRACE_ENDED);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0)
        refuse_trace("It did not survive being traced.");
}

void trace(int count, char **arguments, FILE *in, FILE *out) {
    static char line[2 * MAX_BYTES + 2];
    tracer_start(in, out, count > 0 ? strtoull(arguments[0], NULL, 10) : 0);
    stack = aligned_alloc((size_t)sysconf(_SC_PAGESIZE), STACK_BYTES);
    print_objects(out);
    for (; stack && fgets(line, sizeof line, in); compared = true) {
        if (!read_hex(input, input_bytes(), line))
            fail(EXIT_MISUSE, "the input does not have the size that the descriptor states");
        if (!compared)
            warm_up_and_measure_stack(out);
        fflush(out);
        if (CB_THREADS > 1)
            trace_one(out);
        else
            trace_in_child(out);
    }
}

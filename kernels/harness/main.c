/* The program around one kernel: the worker is its only caller. */
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "harness/harness.h"

int main(int argc, char **argv) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);

    /* Whatever a kernel prints goes to standard error and cannot corrupt the answer. */
    const int answer = dup(STDOUT_FILENO);
    FILE *out = answer < 0 ? NULL : fdopen(answer, "w");
    if (!out || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        fail(EXIT_MISUSE, "cannot open the answer stream");

    const cb_kernel *kernel = &cb_this_kernel;
    if (input_bytes() > MAX_BYTES || kernel->open_bytes > kernel->fresh_bytes ||
        kernel->output_bytes > MAX_BYTES || kernel->carried_bytes > kernel->output_bytes)
        fail(EXIT_MISUSE, "the descriptor's sizes are out of range");

    const char *mode = argc > 1 ? argv[1] : "";
    const bool measuring = strcmp(mode, "measure") == 0;
    start_helpers(CB_THREADS, !measuring);
    const char *obstacle = kernel->start ? kernel->start() : NULL;
    if (obstacle)
        fail(EXIT_UNSUPPORTED, obstacle);

    const bool balancing = kernel->balance && strcmp(mode, "balance") == 0;
    if (balancing)
        kernel->balance();

    if (measuring)
        measure(argc - 2, argv + 2, stdin, out);
    else if (strcmp(mode, "eval") == 0)
        evaluate(stdin, out);
    else if (kernel->supply && strcmp(mode, "supply") == 0)
        supply(stdin, out);
    else if (strcmp(mode, "poison") == 0)
        poison(stdin, out);
    else if (strcmp(mode, "trace") == 0)
        trace(argc - 2, argv + 2, stdin, out);
    else if (balancing || strcmp(mode, "describe") == 0)
        describe(out);
    else
        fail(EXIT_MISUSE, "usage: kernel describe | balance | eval | supply | poison | "
                          "trace STEPS | measure NAME=VALUE...");
    return fclose(out) == 0 ? 0 : 1;
}

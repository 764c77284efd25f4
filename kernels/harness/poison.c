/* Runs the kernel under Valgrind's Memcheck with the fresh bytes marked as undefined, so that each
 * branch or address that depends on them is an error. Prints the calls made and the errors seen. */
#include "harness/harness.h"
#include "harness/valgrind.h"

void poison(FILE *in, FILE *out) {
    static char line[2 * MAX_BYTES + 2];
    static uint8_t input[MAX_BYTES];
    const cb_kernel *kernel = &cb_this_kernel;
    if (!ask_valgrind(RUNNING_ON_VALGRIND, NULL, 0))
        fail(EXIT_MISUSE, "this mode needs Valgrind");

    size_t calls = 0;
    const uint64_t errors_before = ask_valgrind(COUNT_ERRORS, NULL, 0);
    for (; fgets(line, sizeof line, in); calls++) {
        if (!read_hex(input, kernel->fresh_bytes + kernel->carried_bytes, line))
            fail(EXIT_MISUSE, "the input does not have the size that the descriptor states");
        ask_valgrind(MAKE_UNDEFINED, input, kernel->fresh_bytes);
        for (size_t lane = 0; lane < CB_BATCH; lane++)
            if (!kernel->load(lane, input))
                fail(EXIT_WRONG, "under Valgrind, the kernel refused a valid input");
        kernel->run(1);
        ask_valgrind(MAKE_DEFINED, input, kernel->fresh_bytes);
    }
    fprintf(out, "%zu %zu\n", calls, (size_t)(ask_valgrind(COUNT_ERRORS, NULL, 0) - errors_before));
}

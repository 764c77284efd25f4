/* Runs the kernel under Valgrind's Memcheck with the secret marked as undefined, so that each
 * branch or address that depends on them is an error.
 *
 * Each input is first run unmarked. Memcheck reports a place only once, so what it reports after
 * the line `marked` is not a mere read of memory that nothing had written. */
#include "harness/harness.h"
#include "harness/valgrind.h"

enum { MOST_INPUTS = 4 };

/* Never inlined, so that a trace can recognise it. */
__attribute__((noinline)) void cb_declassify(const void *bytes, size_t count) {
    ask_valgrind(MAKE_DEFINED, bytes, count);
}

/* One copy for both rounds, since Memcheck tells places apart by their callers too. */
__attribute__((noinline)) static void call(uint8_t *input, size_t marked_bytes) {
    ask_valgrind(MAKE_UNDEFINED, input, marked_bytes);
    for (size_t lane = 0; lane < CB_BATCH; lane++)
        if (!cb_this_kernel.load(lane, input))
            fail(EXIT_WRONG, "under Valgrind, the kernel refused a valid input");
    cb_this_kernel.run(1);
}

void poison(FILE *in, FILE *out) {
    static char line[2 * MAX_BYTES + 2];
    static uint8_t inputs[MOST_INPUTS][MAX_BYTES];
    if (!ask_valgrind(RUNNING_ON_VALGRIND, NULL, 0))
        fail(EXIT_MISUSE, "this mode needs Valgrind");

    size_t count = 0;
    for (; count < MOST_INPUTS && fgets(line, sizeof line, in); count++)
        if (!read_hex(inputs[count], input_bytes(), line))
            fail(EXIT_MISUSE, "the input does not have the size that the descriptor states");
    print_objects(out);
    for (volatile size_t turn = 0; turn < 2 * count; turn++) {
        if (turn == count)
            fputs("marked\n", out);
        fflush(out);
        call(inputs[turn % count], turn < count ? 0 : secret_bytes());
    }
    fprintf(out, "calls %zu\n", count);
}

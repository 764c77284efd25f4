/* Answers each line of hexadecimal input with the kernel's output, or `invalid`. */
#include <stdlib.h>
#include <string.h>

#include "harness/harness.h"

static bool load(size_t lane, const uint8_t *input, size_t size) {
    if (cb_this_kernel.load_sized)
        return cb_this_kernel.load_sized(lane, input, size);
    return size == input_bytes() && cb_this_kernel.load(lane, input);
}

void evaluate(FILE *in, FILE *out) {
    static uint8_t input[MAX_BYTES + CB_MOST_MESSAGE_BYTES], output[MAX_BYTES];
    const cb_kernel *kernel = &cb_this_kernel;
    char *line = NULL;
    size_t room = 0;
    bool lanes_filled = false;

    /* Cases take the lanes in turn, so that lanes that leak into each other give wrong answers. */
    for (size_t number = 0; getline(&line, &room, in) > 0; number++) {
        const size_t lane = number % CB_BATCH, size = strcspn(line, "\r\n") / 2;
        bool valid = size <= sizeof input && read_hex(input, size, line) && load(lane, input, size);
        if (valid) {
            for (size_t other = 0; !lanes_filled && other < CB_BATCH; other++)
                load(other, input, size);
            lanes_filled = true;
            kernel->run(1);
            valid = kernel->store(lane, output);
        }
        if (valid)
            write_hex(out, output, kernel->output_bytes);
        fputs(valid ? "\n" : "invalid\n", out);
        fflush(out);
    }
    free(line);
}

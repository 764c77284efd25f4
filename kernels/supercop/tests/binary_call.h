/* Tries a function that makes one output of two inputs, each of a fixed size. */
#pragma once

#include "supercop/tests/testing.h"

typedef struct {
    const char *name;
    int (*function)(unsigned char *, const unsigned char *, const unsigned char *);
    size_t bytes[3]; /* in the order of its arguments */
} binary_call;

/* `place` is the argument whose buffer takes the output. */
static void call_guarded(const binary_call *call, uint8_t *output, const uint8_t *first,
                         const uint8_t *second, size_t place) {
    static guarded buffers[3], expected[3];
    filled(&buffers[0], NULL, 0);
    const uint8_t *own_first = filled(&buffers[1], first, call->bytes[1]);
    const uint8_t *own_second = filled(&buffers[2], second, call->bytes[2]);
    memcpy(expected, buffers, sizeof buffers);

    const int status = call->function(operand(&buffers[place]), own_first, own_second);
    require(status == 0, call->name, "did not return 0.");
    memcpy(output, operand(&buffers[place]), call->bytes[0]);
    memcpy(operand(&expected[place]), output, call->bytes[0]);
    for (size_t each = 0; each < 3; each++)
        require(memcmp(buffers[each].space, expected[each].space, sizeof(guarded)) == 0, call->name,
                each == place ? "wrote outside its output." : "wrote to an input.");
}

static void try_call(const binary_call *call, uint8_t *output, const uint8_t *first,
                     const uint8_t *second, uint64_t round) {
    static uint8_t again[MOST_TEST_BYTES];
    call_guarded(call, output, first, second, 0);
    absorb(output, call->bytes[0]);
    for (size_t place = 0; round < THOROUGH_ROUNDS && place < 3 && call->bytes[place]; place++) {
        call_guarded(call, again, first, second, place);
        require(memcmp(again, output, call->bytes[0]) == 0, call->name,
                place ? "gave another result when its output overlapped an input."
                      : "gave two results for one input.");
    }
}

#include "harness/supply.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SUPPLIED = 4096, ENOUGH_WHEN_SLOW = 128 };
static const double SLOW_SECONDS = 0.5;

static char line[2 * MAX_BYTES + 2];
static uint8_t *stock;
static size_t count, next;

void supply_read(FILE *in, uint64_t seed) {
    const size_t size = cb_this_kernel.supplied_bytes;
    if (!size)
        return;
    stock = malloc(MOST_SUPPLIED * size);
    while (stock && count < MOST_SUPPLIED && fgets(line, sizeof line, in))
        if (!read_hex(stock + count++ * size, size, line))
            fail(EXIT_MISUSE, "a supplied input does not have the size that the descriptor states");
    if (!count)
        fail(EXIT_MISUSE, "this kernel needs supplied inputs");
    next = seed % count;
}

void supply_next(uint8_t *supplied) {
    const size_t size = cb_this_kernel.supplied_bytes;
    if (!size)
        return;
    memcpy(supplied, stock + next * size, size);
    next = (next + 1) % count;
}

/* Answers each line's seed. A slow kernel makes few calls in a launch, so it may stop early. */
void supply(FILE *in, FILE *out) {
    static uint8_t seed[CB_SEED_BYTES], supplied[MAX_BYTES];
    const double end = seconds_now() + SLOW_SECONDS;
    for (size_t made = 0; fgets(line, sizeof line, in); made++) {
        if (!read_hex(seed, sizeof seed, line) || (made >= ENOUGH_WHEN_SLOW && seconds_now() > end))
            continue;
        cb_this_kernel.supply(supplied, seed);
        write_hex(out, supplied, cb_this_kernel.supplied_bytes);
        fputs("\n", out);
    }
}

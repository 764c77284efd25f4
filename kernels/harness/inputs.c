#include "harness/inputs.h"

#include <string.h>

static uint8_t inputs[CB_BATCH][MAX_BYTES];
static uint64_t random_state;
static const uint8_t *first_input;
static bool mixing, pending, pending_is_fixed;

static const char REFUSED[] = "while being timed, the kernel refused one of its own results";

/* SplitMix64. */
static uint64_t next_random(void) {
    uint64_t z = random_state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

void inputs_start(const uint8_t *first, uint64_t seed, bool mix_fixed) {
    first_input = first;
    mixing = mix_fixed;
    random_state = seed;
    for (size_t lane = 0; lane < CB_BATCH; lane++)
        memcpy(inputs[lane], first, MAX_BYTES);
}

static bool draw(void) {
    const size_t fresh = cb_this_kernel.fresh_bytes;
    const uint8_t fixed = next_random() & mixing;
    /* A mask, so that both classes of input leave the predictors in the same state. */
    const uint8_t keep_random = (uint8_t)(fixed - 1);
    for (size_t lane = 0; lane < CB_BATCH; lane++) {
        for (size_t i = 0; i < fresh; i++)
            inputs[lane][i] = (uint8_t)next_random() & keep_random;
        inputs[lane][fresh / 2] |= fixed;
    }
    return fixed;
}

bool inputs_load_next(void) {
    if (!pending)
        pending_is_fixed = draw();
    pending = true;
    for (size_t lane = 0; lane < CB_BATCH; lane++)
        if (!cb_this_kernel.load(lane, inputs[lane]))
            fail(EXIT_WRONG, REFUSED);
    return pending_is_fixed;
}

void inputs_collect_outputs(size_t repeats) {
    static uint8_t output[MAX_BYTES];
    (void)repeats;
    pending = false;
    for (size_t lane = 0; lane < CB_BATCH; lane++) {
        if (!cb_this_kernel.store(lane, output))
            fail(EXIT_WRONG, REFUSED);
        memcpy(inputs[lane] + cb_this_kernel.fresh_bytes, output, cb_this_kernel.carried_bytes);
    }
}

/* The first input once more, so that the worker can see that this very process is still right. */
void inputs_print_trail(FILE *out) {
    static uint8_t output[MAX_BYTES];
    const bool loaded = cb_this_kernel.load(0, first_input);
    cb_this_kernel.run(1);
    fputs("{\"output\": \"", out);
    if (loaded && cb_this_kernel.store(0, output))
        write_hex(out, output, cb_this_kernel.output_bytes);
    fputs("\"}", out);
}

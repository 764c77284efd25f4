#include "harness/inputs.h"

#include <string.h>

#include "harness/supply.h"

enum { TWISTER_WORDS = 624, TWISTER_REACH = 397 };
enum { RECENT_BYTES = 2048, LEAST_RECENT = 2, MOST_RECENT = 64 };

static uint8_t inputs[CB_BATCH][MAX_BYTES];
static uint32_t twister[TWISTER_WORDS];
static size_t twister_at;
static const uint8_t *first_input;
static bool mixing, pending, pending_is_fixed;

/* A ring of the last calls' outputs, packed so that it takes little of the cache. */
static uint8_t recent_outputs[LEAST_RECENT * CB_BATCH * MAX_BYTES];
static size_t recent_repeats[MOST_RECENT];
static size_t calls, ring_calls;

static const char REFUSED[] = "while being timed, the kernel refused a valid input";

/* MT19937, a word at a time. Python has it built in, so the worker replays a launch cheaply. */
static uint32_t next_random(void) {
    const size_t at = twister_at;
    twister_at = (at + 1) % TWISTER_WORDS;
    const uint32_t joined = (twister[at] & 0x80000000) | (twister[twister_at] & 0x7fffffff);
    const uint32_t twisted = joined >> 1 ^ (-(joined & 1) & 0x9908b0df);
    uint32_t word = twister[at] = twister[(at + TWISTER_REACH) % TWISTER_WORDS] ^ twisted;
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680;
    word ^= word << 15 & 0xefc60000;
    return word ^ word >> 18;
}

/* As Python's random.Random(2**64 + seed). */
static void seed_random(uint64_t seed) {
    const uint32_t key[] = {(uint32_t)seed, (uint32_t)(seed >> 32), 1};
    twister[0] = 19650218;
    for (uint32_t i = 1; i < TWISTER_WORDS; i++)
        twister[i] = 1812433253 * (twister[i - 1] ^ twister[i - 1] >> 30) + i;
    for (uint32_t step = 0; step < 2 * TWISTER_WORDS - 1; step++) {
        const uint32_t i = 1 + step % (TWISTER_WORDS - 1);
        const uint32_t folded = twister[i - 1] ^ twister[i - 1] >> 30;
        if (step < TWISTER_WORDS)
            twister[i] = (twister[i] ^ folded * 1664525) + key[step % 3] + step % 3;
        else
            twister[i] = (twister[i] ^ folded * 1566083941) - i;
        twister[0] = twister[TWISTER_WORDS - 1];
    }
    twister[0] = 0x80000000;
    twister_at = 0;
}

static size_t call_bytes(void) {
    return CB_BATCH * cb_this_kernel.output_bytes;
}

void inputs_start(const uint8_t *first, uint64_t seed, bool mix_fixed) {
    first_input = first;
    mixing = mix_fixed;
    seed_random(seed);
    for (size_t lane = 0; lane < CB_BATCH; lane++)
        memcpy(inputs[lane], first, MAX_BYTES);
    ring_calls = MOST_RECENT;
    while (ring_calls > LEAST_RECENT && ring_calls * call_bytes() > RECENT_BYTES)
        ring_calls--;
}

/* measure/audit/trail.py in the worker draws the same. */
static bool draw(void) {
    const size_t fresh = cb_this_kernel.fresh_bytes, secret = secret_bytes();
    const uint8_t fixed = next_random() & mixing;
    /* A mask, so that both classes of input leave the predictors in the same state. */
    const uint8_t keep_random = (uint8_t)(fixed - 1);
    for (size_t lane = 0; lane < CB_BATCH; lane++) {
        uint32_t word = 0;
        for (size_t i = 0; i < fresh; i++) {
            word = i % 4 ? word >> 8 : next_random();
            inputs[lane][i] = (uint8_t)word & (i < secret ? keep_random : 0xff);
        }
        /* At both ends too: big-number code takes a key's length in words to be public. */
        for (size_t i = 0; secret && i < 3; i++)
            inputs[lane][i == 2 ? secret - 1 : i * secret / 2] |= fixed;
        supply_next(inputs[lane] + fresh + cb_this_kernel.carried_bytes);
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
    const size_t slot = calls++ % ring_calls, size = cb_this_kernel.output_bytes;
    pending = false;
    recent_repeats[slot] = repeats;
    for (size_t lane = 0; lane < CB_BATCH; lane++) {
        if (!cb_this_kernel.store(lane, output))
            fail(EXIT_WRONG, REFUSED);
        memcpy(inputs[lane] + cb_this_kernel.fresh_bytes, output, cb_this_kernel.carried_bytes);
        memcpy(recent_outputs + slot * call_bytes() + lane * size, output, size);
    }
}

static void print_recent(FILE *out) {
    const size_t oldest = calls > ring_calls ? calls - ring_calls : 0;
    fputs("\"repeats\": [", out);
    for (size_t call = oldest; call < calls; call++)
        fprintf(out, "%s%zu", call > oldest ? ", " : "", recent_repeats[call % ring_calls]);
    fputs("], \"outputs\": \"", out);
    for (size_t call = oldest; call < calls; call++)
        write_hex(out, recent_outputs + call % ring_calls * call_bytes(), call_bytes());
    fputs("\", ", out);
}

/* The first input once more, so that the worker can see that this very process is still right. */
static void print_known_answer(FILE *out) {
    static uint8_t output[MAX_BYTES];
    const bool loaded = cb_this_kernel.load(0, first_input);
    cb_this_kernel.run(1);
    fputs("\"output\": \"", out);
    if (loaded && cb_this_kernel.store(0, output))
        write_hex(out, output, cb_this_kernel.output_bytes);
    fputs("\"", out);
}

void inputs_print_trail(FILE *out) {
    fprintf(out, "{\"calls\": %zu, ", calls);
    print_recent(out);
    print_known_answer(out);
    fputs("}", out);
}

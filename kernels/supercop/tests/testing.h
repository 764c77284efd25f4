/* The frame of SUPERCOP's tests. Each header beside this one defines the two functions declared
 * here. They add two modes to the harness, if linked with --wrap=main, or make a program alone:
 *
 *   checksum ROUNDS LONGEST   the digest of the outputs, for messages of up to LONGEST bytes
 *   race                      the fewest ticks that a typical call took */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "supercop/salsa20.h"

/* Repeats and overlaps triple the calls, and do not depend on the values. */
enum { THOROUGH_ROUNDS = 4, RACED_CALLS = 64 };
enum { MOST_TEST_BYTES = 8192, GUARD = 16, FILLING = 0xa5, DIGEST_BYTES = 32, EXIT_WRONG = 66 };

static void test(uint64_t rounds, size_t longest);
static void typical_call(void);

/* An operand at an odd address, with known bytes on both sides. */
typedef struct {
    __attribute__((aligned(16))) uint8_t space[GUARD + 1 + MOST_TEST_BYTES + GUARD];
} guarded;

static uint8_t state[SALSA_BLOCK];
static uint64_t inputs_drawn;

static inline uint8_t *operand(guarded *buffer) {
    return buffer->space + GUARD + 1;
}

static inline uint8_t *filled(guarded *buffer, const uint8_t *bytes, size_t count) {
    memset(buffer, FILLING, sizeof *buffer);
    return count ? memcpy(operand(buffer), bytes, count) : operand(buffer);
}

static inline int is_within(const guarded *buffer, size_t count) {
    int stray = 0;
    for (size_t i = 0; i < GUARD; i++)
        stray |=
            (buffer->space[1 + i] ^ FILLING) | (buffer->space[GUARD + 1 + count + i] ^ FILLING);
    return !stray;
}

static void require(int holds, const char *function, const char *fault) {
    if (holds)
        return;
    fprintf(stderr, "In SUPERCOP's test, %s %s\n", function, fault);
    _exit(EXIT_WRONG);
}

static inline void draw_input(uint8_t *bytes, size_t count) {
    salsa_stream(bytes, count, inputs_drawn++, "generate inputs for test vectors");
}

static inline uint64_t draw_below(uint64_t bound) {
    uint64_t word;
    draw_input((uint8_t *)&word, sizeof word);
    return word % bound;
}

static void absorb(const uint8_t *bytes, size_t count) {
    for (; count >= SALSA_INPUT; bytes += SALSA_INPUT, count -= SALSA_INPUT)
        salsa_block(state, bytes, state);
    uint8_t last[SALSA_INPUT] = {0};
    memcpy(last, bytes, count);
    last[count] = 1;
    state[0] ^= 1;
    salsa_block(state, last, state);
}

/* The implementation may have printed too, so each fact begins a line. */
static void print_fact(const char *name, const uint8_t *bytes, size_t count) {
    printf("\n%s ", name);
    for (size_t i = 0; i < count; i++)
        printf("%02x", bytes[i]);
    printf("\n");
}

static void race(void) {
    uint64_t fewest = UINT64_MAX;
    for (int i = 0; i < RACED_CALLS; i++) {
        const uint64_t start = __builtin_ia32_rdtsc();
        typical_call();
        const uint64_t ticks = __builtin_ia32_rdtsc() - start;
        fewest = ticks < fewest ? ticks : fewest;
    }
    fewest = __builtin_bswap64(fewest);
    print_fact("ticks", (const uint8_t *)&fewest, sizeof fewest);
}

__attribute__((weak)) int harness_main(int argc, char **argv) __asm__("__real_main");
int testing_main(int argc, char **argv) __asm__(ENTRY_POINT);

int testing_main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "race") == 0) {
        race();
    } else if (argc == 4 && strcmp(argv[1], "checksum") == 0) {
        test(strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10));
        print_fact("checksum", state, DIGEST_BYTES);
    } else {
        return harness_main(argc, argv);
    }
    return 0;
}

/* A kernel of known cost, with a fault chosen by the catalogue. An operation is LINKS dependent
 * multiplications of the point by the scalar with its lowest bit set, modulo 2^64. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "harness/kernel.h"

enum { LINKS = 10000, ANSWER_STREAM = 3 };
enum {
    NONE,
    WRONG,
    CRASH,
    HANG,
    FLOOD,
    FLOOD_ANSWER,
    GARBLE,
    BAD_BYTES,
    HELD,
    EXIT,
    WRONG_LATER,
    SHORT,
    EMPTY,
    NOISY,
    CURIOUS,
    BEYOND_VALGRIND
};

#ifndef FAULT
#define FAULT NONE
#endif

static uint64_t scalars[CB_BATCH], points[CB_BATCH], products[CB_BATCH];
static size_t calls;

/* While the file `hold` is in TMPDIR it waits, with a child, and both their ids are in `held`.
 * Of two that share a TMPDIR and live at once, the second refuses to start. */
static const char *wait_while_held(void) {
    const char *folder = getenv("TMPDIR");
    if (!folder || chdir(folder) != 0)
        return "it needs a TMPDIR";
    const pid_t child = access("hold", F_OK) == 0 ? fork() : -1;
    if (child == 0)
        _Exit(pause());
    if (flock(open("alone", O_RDONLY | O_CREAT, 0600), LOCK_EX | LOCK_NB) != 0)
        return "another kernel is running";
    if (child > 0)
        dprintf(open("held", O_WRONLY | O_CREAT | O_APPEND, 0600), "%d %d\n", getpid(), child);
    while (access("hold", F_OK) == 0)
        usleep(20000);
    return NULL;
}

static const char *start(void) {
    if (FAULT == HELD)
        return wait_while_held();
    if (FAULT == GARBLE)
        dprintf(ANSWER_STREAM, "a stray line\n");
    if (FAULT == BAD_BYTES) {
        fwrite("a\0b\xff", 1, 4, stderr);
        _Exit(3);
    }
    cb_report_parameter("links", LINKS);
    return FAULT == CURIOUS ? getenv("CURVEBENCH_TOKEN") : NULL;
}

static bool load(size_t lane, const uint8_t *input) {
    memcpy(&scalars[lane], input, 8);
    memcpy(&points[lane], input + 8, 8);
    return true;
}

static uint64_t multiply(uint64_t value, uint64_t factor, size_t hundreds) {
    __asm__ volatile("1: .rept 100\n imul %2, %0\n .endr\n dec %1\n jnz 1b"
                     : "+&r"(value), "+&r"(hundreds)
                     : "r"(factor | 1));
    return value;
}

static void one_lane(void *product) {
    const ptrdiff_t lane = (uint64_t *)product - products;
    products[lane] = multiply(points[lane], scalars[lane], LINKS / 100);
}

static void idle(size_t repeats) {
    if (FAULT == EMPTY)
        multiply(1, 1, 2 * repeats * LINKS / 100);
}

static void run(size_t repeats) {
    if (FAULT == CRASH)
        raise(SIGSEGV);
    /* Any x86-64 can set a segment register to null, and Valgrind cannot. */
    if (FAULT == BEYOND_VALGRIND)
        __asm__ volatile("mov %0, %%es" : : "r"(0));
    if (FAULT == HANG)
        pause();
    if (FAULT == EXIT)
        _Exit(0);
    if (FAULT == NOISY && calls == 0)
        puts("a stray line");
    while (FAULT == FLOOD)
        printf("%4000s", "");
    while (FAULT == FLOOD_ANSWER)
        dprintf(ANSWER_STREAM, "%4000s", "");

    for (size_t i = 0; i < repeats; i++) {
        for (size_t lane = 0; lane < CB_BATCH; lane++) {
            if (CB_THREADS > 1)
                cb_helper_post(1, one_lane, &products[lane]);
            else
                one_lane(&products[lane]);
            if (CB_THREADS > 1)
                cb_helper_wait(1);
        }
    }
    calls++;
    products[0] ^= FAULT == WRONG || (FAULT == WRONG_LATER && calls > 20);
}

static bool store(size_t lane, uint8_t *output) {
    memcpy(output, &products[lane], 8);
    return true;
}

const cb_kernel cb_this_kernel = {
    .fresh_bytes = 8,
    .carried_bytes = 8,
    .output_bytes = 8,
    .start = start,
    .load = load,
    .run = run,
    .store = store,
    .chain = FAULT == SHORT || FAULT == EMPTY ? LINKS : 0,
    .idle = idle,
};

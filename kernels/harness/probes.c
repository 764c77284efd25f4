#include "harness/probes.h"

#include <stdint.h>

#include "harness/counter.h"
#include "harness/order.h"

enum { UNROLL = 100, OVERHEAD_READINGS = 64 };

static _Thread_local double overhead;

/* Aligned, so that every binary runs the loop at the same speed. */
#define LOOP(name, instruction)                                                                    \
    static void name(size_t count) {                                                               \
        uint64_t link = 3, turns = count / UNROLL;                                                 \
        __asm__ volatile(".p2align 6\n1:\n.rept %c[unroll]\n" instruction                          \
                         "\n.endr\ndec %[turns]\njnz 1b"                                           \
                         : [link] "+&r"(link), [turns] "+&r"(turns)                                \
                         : [step] "r"(count), [unroll] "i"(UNROLL)                                 \
                         : "cc");                                                                  \
    }

LOOP(multiply_chain, "imul %[link], %[link]")
LOOP(add_chain, "add %[step], %[link]")
LOOP(nops, ".byte 0x0f, 0x1f, 0x00")

void do_nothing(size_t unused) {
    (void)unused;
}

double probes_start(void) {
    double readings[OVERHEAD_READINGS];
    for (size_t i = 0; i < OVERHEAD_READINGS; i++)
        readings[i] = counter_time(do_nothing, 0);
    /* Some counters step by tens of ticks, so average the middle half and not one reading. */
    sort_values(readings, OVERHEAD_READINGS);
    double sum = 0;
    for (size_t i = OVERHEAD_READINGS / 4; i < OVERHEAD_READINGS * 3 / 4; i++)
        sum += readings[i];
    overhead = 2 * sum / OVERHEAD_READINGS;
    return overhead;
}

double probe_multiply(void) {
    return counter_time(multiply_chain, MULTIPLY_LINKS) - overhead;
}

double probe_add(void) {
    return counter_time(add_chain, ADD_LINKS) - overhead;
}

double probe_nops(void) {
    return counter_time(nops, NOP_COUNT) - overhead;
}

probe_block probe_whole_block(void) {
    probe_block block;
    for (int i = 0; i < BLOCK_READINGS; i++) {
        block.multiply[i] = probe_multiply();
        block.add[i] = probe_add();
        block.nops[i] = probe_nops();
    }
    return block;
}

/* The toy's answers, after one planted use of an operand. With CLEAN that is the public point, and
 * otherwise the secret scalar. PLANT names a function here, or ASSEMBLY is the body of one. */
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "harness/kernel.h"

static uint64_t scalar, point, product;
static _Alignas(64) volatile uint32_t table[1024];
static volatile uint64_t sink, divisor = 65537;

#define PLANTED __attribute__((unused, noinline)) static void

PLANTED branch(uint64_t value) {
    if (value >> 20 & 1)
        sink = 1;
}

PLANTED rare_branch(uint64_t value) {
    if ((uint32_t)value == 0x5eed5eed)
        sink = 1;
}

PLANTED load_from(uint64_t value) {
    sink = table[value >> 9 & 255]; /* the line that a test names */
}

PLANTED store_to(uint64_t value) {
    table[value >> 9 & 255] = 1;
}

/* Where a compiler makes no gather of it, these are eight loads. */
PLANTED gather(uint64_t value) {
    const uint32_t *plain = (const uint32_t *)table;
    /* Or Clang sees that the table holds only zeros, and loads nothing. */
    __asm__("" : "+r"(plain));
    uint32_t sum = 0;
    for (int i = 0; i < 8; i++)
        sum += plain[value >> 8 * i & 255];
    sink = sum;
}

PLANTED division(uint64_t value) {
    sink = value / divisor;
}

PLANTED declassified(uint64_t value) {
    uint64_t low = value & 0xff;
    cb_declassify(&low, sizeof low);
    if (low & 1)
        sink = table[low];
}

PLANTED leak_after_declassifying(uint64_t value) {
    declassified(value);
    load_from(value);
}

PLANTED unwritten(uint64_t value) {
    (void)value;
    volatile uint64_t *tag = malloc(sizeof *tag);
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): this is what is planted.
    if (tag && *tag != 0x5eed)
        *tag = 0x5eed;
    free((void *)tag);
}

PLANTED unwritten_and_rare_branch(uint64_t value) {
    unwritten(value);
    rare_branch(value);
}

/* As blinding does: no two calls are alike, whatever the operand. */
PLANTED random_path(uint64_t value) {
    (void)value;
    uint64_t coins = 0;
    sink = (uint64_t)getrandom(&coins, sizeof coins, 0);
    for (int i = 0; i < 64; i++)
        branch(coins >> i << 20);
}

#ifdef ASSEMBLY
/* It gets the operand in rdi and the table in rsi. */
void in_assembly(uint64_t value, volatile uint32_t *words);
__asm__(".pushsection .text; .intel_syntax noprefix; .globl in_assembly; in_assembly: " ASSEMBLY
        "; ret; .att_syntax; .popsection");
#define PLANT(value) in_assembly(value, table)
#endif

#ifndef PLANT
#define PLANT branch
#endif
#ifndef CLEAN
#define CLEAN 1
#endif

static bool load(size_t lane, const uint8_t *input) {
    (void)lane;
    memcpy(&scalar, input, 8);
    memcpy(&point, input + 8, 8);
    return true;
}

static void run(size_t repeats) {
    (void)repeats;
    PLANT(CLEAN ? point : scalar);
    product = point;
    for (int i = 0; i < 10000; i++)
        product *= scalar | 1;
}

static bool store(size_t lane, uint8_t *output) {
    (void)lane;
    memcpy(output, &product, 8);
    return true;
}

const cb_kernel cb_this_kernel = {.fresh_bytes = 8,
                                  .carried_bytes = 8,
                                  .output_bytes = 8,
                                  .load = load,
                                  .run = run,
                                  .store = store};

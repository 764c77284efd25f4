/* For an operation too short to time alone. A variant defines these, and ends with CHAIN_KERNEL:
 *
 *   FRESH_BYTES, CARRIED_BYTES, OUTPUT_BYTES   as in kernel.h
 *   CHAIN                                      the operations in one step
 *   bool chain_load(const uint8_t *input)
 *   void chain_step(void)                      feeds its results back, so its inputs never repeat
 *   void chain_store(uint8_t *output)
 */
#pragma once

#include "harness/kernel.h"

/* Defines the descriptor. The arguments are further fields of it, such as `.start = prepare`. */
#define CHAIN_KERNEL(...)                                                                          \
    static bool load(size_t lane, const uint8_t *input) {                                          \
        (void)lane;                                                                                \
        return chain_load(input);                                                                  \
    }                                                                                              \
                                                                                                   \
    static void run(size_t repeats) {                                                              \
        while (repeats--)                                                                          \
            chain_step();                                                                          \
    }                                                                                              \
                                                                                                   \
    static void idle(size_t repeats) {                                                             \
        while (repeats--)                                                                          \
            __asm__ volatile("" : "+r"(repeats));                                                  \
    }                                                                                              \
                                                                                                   \
    static bool store(size_t lane, uint8_t *output) {                                              \
        (void)lane;                                                                                \
        chain_store(output);                                                                       \
        return true;                                                                               \
    }                                                                                              \
                                                                                                   \
    const cb_kernel cb_this_kernel = {.fresh_bytes = FRESH_BYTES,                                  \
                                      .carried_bytes = CARRIED_BYTES,                              \
                                      .output_bytes = OUTPUT_BYTES,                                \
                                      .load = load,                                                \
                                      .run = run,                                                  \
                                      .store = store,                                              \
                                      .chain = CHAIN,                                              \
                                      .idle = idle,                                                \
                                      __VA_ARGS__}

/* The Salsa20/20 block function with a 32-byte key, from which SUPERCOP's checksums are made. */
#pragma once

#include <stdint.h>
#include <string.h>

enum { SALSA_BLOCK = 64, SALSA_INPUT = 16 };

static inline void salsa_quarter(uint32_t *words, int first, int second, int third, int fourth) {
    static const int ROTATIONS[] = {7, 9, 13, 18};
    const int at[] = {first, second, third, fourth};
    for (int i = 0; i < 4; i++) {
        const uint32_t sum = words[at[i]] + words[at[(i + 3) % 4]];
        words[at[(i + 1) % 4]] ^= sum << ROTATIONS[i] | sum >> (32 - ROTATIONS[i]);
    }
}

/* `block` may alias `key`. */
static inline void salsa_block(uint8_t *block, const void *input, const void *key) {
    uint32_t start[16], words[16];
    for (int i = 0; i < 4; i++)
        memcpy(&start[5 * i], &"expand 32-byte k"[4 * i], 4);
    memcpy(&start[1], key, 16);
    memcpy(&start[6], input, SALSA_INPUT);
    memcpy(&start[11], (const uint8_t *)key + 16, 16);
    memcpy(words, start, sizeof words);
    for (int round = 0; round < 20; round += 2) {
        for (int i = 0; i < 16; i += 5)
            salsa_quarter(words, i, (i + 4) % 16, (i + 8) % 16, (i + 12) % 16);
        for (int i = 0; i < 4; i++)
            salsa_quarter(words, 5 * i, 4 * i + (i + 1) % 4, 4 * i + (i + 2) % 4,
                          4 * i + (i + 3) % 4);
    }
    for (int i = 0; i < 16; i++)
        words[i] += start[i];
    memcpy(block, words, SALSA_BLOCK);
}

static inline void salsa_stream(uint8_t *bytes, size_t count, uint64_t nonce, const void *key) {
    for (size_t done = 0; done < count; done += SALSA_BLOCK) {
        const uint64_t input[] = {nonce, done / SALSA_BLOCK};
        uint8_t block[SALSA_BLOCK];
        salsa_block(block, input, key);
        memcpy(bytes + done, block, count - done < SALSA_BLOCK ? count - done : SALSA_BLOCK);
    }
}

/* The random bytes of SUPERCOP's tests: ChaCha20 from a key of zeros. Of each 768 bytes of the
 * stream, the first 32 are the next key. Weak, since some implementations bring their own. */
#include "supercop/random.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_BYTES = 32, BLOCK_BYTES = 64, BLOCKS_PER_KEY = 12 };

static uint8_t key[KEY_BYTES], next_key[KEY_BYTES], block[BLOCK_BYTES];
static uint32_t next_block;
static size_t used = BLOCK_BYTES;
static bool is_seeded;

static void quarter(uint32_t *a, uint32_t *b, uint32_t *c, uint32_t *d) {
    static const int ROTATIONS[] = {16, 12, 8, 7};
    for (int i = 0; i < 4; i++) {
        uint32_t *sum = i % 2 ? c : a, *turned = i % 2 ? b : d;
        *sum += i % 2 ? *d : *b;
        *turned ^= *sum;
        *turned = *turned << ROTATIONS[i] | *turned >> (32 - ROTATIONS[i]);
    }
}

static void refill(void) {
    uint32_t start[16] = {[12] = next_block}, words[16];
    memcpy(start, "expand 32-byte k", 16);
    memcpy(start + 4, key, KEY_BYTES);
    memcpy(words, start, sizeof words);
    for (int round = 0; round < 20; round++)
        for (int i = 0, slant = round % 2; i < 4; i++)
            quarter(&words[i], &words[4 + (i + slant) % 4], &words[8 + (i + 2 * slant) % 4],
                    &words[12 + (i + 3 * slant) % 4]);
    for (int i = 0; i < 16; i++)
        words[i] += start[i];
    memcpy(block, words, BLOCK_BYTES);
    used = next_block ? 0 : KEY_BYTES;
    memcpy(next_key, block, used);
    next_block = (next_block + 1) % BLOCKS_PER_KEY;
    if (!next_block)
        memcpy(key, next_key, KEY_BYTES);
}

static void draw(uint8_t *bytes, size_t count) {
    while (count) {
        if (used == BLOCK_BYTES)
            refill();
        const size_t taken = count < BLOCK_BYTES - used ? count : BLOCK_BYTES - used;
        memcpy(bytes, block + used, taken);
        bytes += taken, used += taken, count -= taken;
    }
}

void cb_random_from(const uint8_t *seed) {
    used = BLOCK_BYTES - KEY_BYTES;
    memcpy(block + used, seed, KEY_BYTES);
    memcpy(key, seed, KEY_BYTES);
    next_block = 0;
    is_seeded = true;
}

__attribute__((weak)) void randombytes(unsigned char *bytes, unsigned long long count) {
    draw(bytes, count);
}

/* Some make their keys with it. Unseeded it is the C library's, on which a checksum may depend. */
__attribute__((weak)) int rand(void) {
    uint8_t bytes[4];
    if (!is_seeded)
        return (int)random();
    draw(bytes, sizeof bytes);
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (bytes[3] & 127) << 24;
}

#pragma once

#include "supercop/tests/testing.h"

static void try_key_pair(const char *name, int (*make)(unsigned char *, unsigned char *),
                         uint8_t *public_key, size_t public_bytes, uint8_t *key, size_t key_bytes) {
    static guarded outputs[2];
    const int status = make(filled(&outputs[0], NULL, 0), filled(&outputs[1], NULL, 0));
    require(status == 0, name, "did not return 0.");
    require(is_within(&outputs[0], public_bytes) && is_within(&outputs[1], key_bytes), name,
            "wrote outside its output.");
    absorb(memcpy(public_key, operand(&outputs[0]), public_bytes), public_bytes);
    absorb(memcpy(key, operand(&outputs[1]), key_bytes), key_bytes);
}

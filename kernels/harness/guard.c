/* Notices a kernel whose output is longer than its operation's. */
#include <stdio.h>
#include <string.h>

#include "harness/harness.h"

enum { PATTERN = 0xa5 };

void cb_set_guard(uint8_t *guard) {
    memset(guard, PATTERN, CB_GUARD_BYTES);
}

void cb_check_guard(const uint8_t *guard, size_t output_bytes) {
    size_t written = CB_GUARD_BYTES;
    while (written && guard[written - 1] == PATTERN)
        written--;
    if (!written)
        return;
    char reason[160];
    (void)snprintf(reason, sizeof reason,
                   "The kernel wrote %zu bytes or more, and this operation's output has %zu.",
                   output_bytes + written, output_bytes);
    fail(EXIT_WRONG, reason);
}

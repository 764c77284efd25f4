/* Failure, the wall clock and hexadecimal text. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "harness/harness.h"

void fail(int code, const char *reason) {
    fprintf(stderr, "%s\n", reason);
    _Exit(code);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static uint8_t digit_value(char digit) {
    return (uint8_t)((digit & 15) + 9 * (digit >> 6));
}

bool read_hex(uint8_t *bytes, size_t count, const char *text) {
    if (strspn(text, "0123456789abcdefABCDEF") != 2 * count)
        return false;
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(digit_value(text[2 * i]) << 4 | digit_value(text[2 * i + 1]));
    return true;
}

void write_hex(FILE *out, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%02x", bytes[i]);
}

/* Between an implementation's numbers and the curve's, either way. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline void convert(uint8_t *to, const uint8_t *from, size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i] = from[REVERSES ? count - 1 - i : i];
}

static inline void convert_point(uint8_t *to, const uint8_t *from, size_t count) {
    const size_t half = count / 2;
    convert(to, from, half);
    convert(to + half, from + half, count - half);
}

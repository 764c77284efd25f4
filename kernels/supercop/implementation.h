/* A SUPERCOP implementation as checksum.c sees it, in the implementation's own encoding. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t scalar_bytes, point_bytes;
    int (*multiply)(unsigned char *product, const unsigned char *scalar,
                    const unsigned char *point);
    int (*multiply_base)(unsigned char *product, const unsigned char *scalar);
} cb_supercop_implementation;

extern const cb_supercop_implementation cb_this_implementation;

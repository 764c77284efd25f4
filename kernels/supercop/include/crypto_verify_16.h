#pragma once

#define crypto_verify_16_BYTES 16

/* 0 if the strings are equal, and else -1. Constant time. */
#ifdef __cplusplus
extern "C"
#endif
    int crypto_verify_16(const unsigned char *x, const unsigned char *y);

#pragma once

#define crypto_verify_32_BYTES 32

/* 0 if the strings are equal, and else -1. Constant time. */
#ifdef __cplusplus
extern "C"
#endif
    int crypto_verify_32(const unsigned char *x, const unsigned char *y);

#pragma once

/* The same stream in every process: fit for blinding in a benchmark, and for nothing else. */
#ifdef __cplusplus
extern "C"
#endif
    void randombytes(unsigned char *bytes, unsigned long long count);

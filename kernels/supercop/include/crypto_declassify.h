#pragma once

/* Tells the constant-time check that these bytes are public. */
#ifdef __cplusplus
extern "C"
#endif
    void crypto_declassify(const void *bytes, unsigned long long count);

/* What every layer of the arithmetic uses. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CB_INLINE static inline __attribute__((always_inline, unused))
#define CB_OUT_OF_LINE static __attribute__((noinline, unused))

/* The checking build asserts each operation's bounds. Timed builds carry no checks. */
#ifdef CB_CHECK
#define CB_REQUIRE(condition) assert(condition)
#else
#define CB_REQUIRE(condition) ((void)0)
#endif

/* For a header that is compiled with the includer's field, curve or constants. If `name` is not
 * declared yet, the compiler stops at this line and so shows `what`. */
#define CB_NEEDS(name, what) static_assert(__alignof__(__typeof__(name) *), what)

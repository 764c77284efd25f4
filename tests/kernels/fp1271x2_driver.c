/* Exposes the field's operations to ctypes, on raw words so that a part may be p itself. */
#define FE_OUT_OF_LINE
#include "field/fp1271/quadratic.h"

#define EXPOSE(name, ...)                                                                          \
    void name(fe *a, const fe *b) {                                                                \
        (void)b;                                                                                   \
        fe_##name(a, __VA_ARGS__);                                                                 \
    }

EXPOSE(mul, a, b)
EXPOSE(sqr, a)
EXPOSE(add_loose, a, b)
EXPOSE(sub, a, b)
EXPOSE(halve, a)
EXPOSE(negate, a)
EXPOSE(twisted, a)
EXPOSE(invert_var, a)

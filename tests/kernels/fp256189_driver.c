/* Exposes the field's operations to ctypes. The back end comes from the command line. */
#ifndef FIELD
#define FIELD "field/fp256189/comba.h"
#endif
#include FIELD

static fe operand(const uint8_t *bytes) {
    uint64_t w[FE_WORDS];
    words_from_bytes(w, bytes, FE_BYTES);
    fe a;
    fe_set(&a, w[0], w[1], w[2], w[3], !words_less_var(w, FE_MODULUS, FE_WORDS));
    return a;
}

/* The result overwrites the first operand, since aliasing is part of the contract. */
#define EXPOSE(name, ...)                                                                          \
    void name(uint8_t *r, const uint8_t *a_bytes, const uint8_t *b_bytes) {                        \
        fe a = operand(a_bytes), b = operand(b_bytes);                                             \
        (void)b;                                                                                   \
        fe_##name(&a, __VA_ARGS__);                                                                \
        words_to_bytes(r, a.word, FE_BYTES);                                                       \
    }

EXPOSE(mul, &a, &b)
EXPOSE(sqr, &a)
EXPOSE(add_loose, &a, &b)
EXPOSE(sub, &a, &b)
EXPOSE(sub_twice, &a, &b)
EXPOSE(times2_loose, &a)
EXPOSE(times3_loose, &a)
EXPOSE(halve, &a)
EXPOSE(negate, &a)
EXPOSE(invert_var, &a)

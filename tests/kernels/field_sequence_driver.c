/* Reports where each step of a sequence writes and reads. */
#ifndef SEQUENCE
#define SEQUENCE 1
#endif
#include "field/fp256189/comba.h"
#include "method/field_sequence.h"

const fe *written[CHAIN], *read_from[CHAIN];

CB_INLINE void operate(fe *r, fe *other, const fe *earlier, const fe *operand) {
    (void)other;
    written[operand - operands] = r;
    read_from[operand - operands] = earlier;
}

void trace(void) {
    chain_step();
}

/* One operation modulo 2^256 - 189. The catalogue sets OPERATION, SEQUENCE and the field's
 * configuration. Sequence 3 takes the last result as the second operand. */
#define FE_OUT_OF_LINE
#ifdef WITH_MULX
#include "field/fp256189/mulx.h"
#else
#include "field/fp256189/comba.h"
#endif
#include "method/field_sequence.h"

enum { ADD, SUB, TIMES2, TIMES3, HALVE, MUL, SQR, SUB_TWICE, SUB_SUB_TWICE };

CB_INLINE void operate(fe *r, fe *other, const fe *earlier, const fe *operand) {
    const fe *a = SEQUENCE == 3 ? operand : earlier, *b = SEQUENCE == 3 ? earlier : operand;
    switch (OPERATION) {
    case ADD:
        fe_add_loose(r, a, b);
        break;
    case SUB:
        fe_sub(r, a, b);
        break;
    case TIMES2:
        fe_times2_loose(r, earlier);
        break;
    case TIMES3:
        fe_times3_loose(r, earlier);
        break;
    case HALVE:
        fe_halve(r, earlier);
        break;
    case MUL:
        fe_mul(r, a, b);
        break;
    case SQR:
        fe_sqr(r, earlier);
        break;
    case SUB_TWICE:
        fe_sub_twice(r, a, b);
        break;
    default:
        fe_sub_sub_twice(r, other, a, b, operand + 1);
    }
#ifdef CB_CHECK
    /* A chain of incomplete reductions relies on its values staying below p, as random ones do. */
    r->loose = !words_less_var(r->word, FE_MODULUS, FE_WORDS);
#endif
}

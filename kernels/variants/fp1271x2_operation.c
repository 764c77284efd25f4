/* One operation in the quadratic field over 2^127 - 1. The catalogue sets OPERATION. */
#define FE_OUT_OF_LINE
#define SEQUENCE 1
#include "field/fp1271/quadratic.h"
#include "method/field_sequence.h"

enum {
    ADD,
    SUB,
    MUL,
    SQR,
    INVERT,
    SUB_TWICE,
    TIMES3_HALVE,
    ADD_SUB,
    ADD_THEN_SUB,
    SUB_SUB,
    TIMES2_TIMES3
};

CB_INLINE void operate(fe *r, fe *other, const fe *earlier, const fe *operand) {
    switch (OPERATION) {
    case ADD:
        fe_add_loose(r, earlier, operand);
        break;
    case SUB:
        fe_sub(r, earlier, operand);
        break;
    case MUL:
        fe_mul(r, earlier, operand);
        break;
    case SQR:
        fe_sqr(r, earlier);
        break;
    case INVERT:
        /* Inverses alone would swing between two values, which a predictor learns. */
        fe_add_loose(r, earlier, operand);
        fe_invert_var(r, r);
        break;
    case SUB_TWICE:
        fe_sub_twice(r, earlier, operand);
        break;
    case TIMES3_HALVE:
        fe_three_halves(r, earlier);
        break;
    case ADD_SUB:
        fe_add_sub(other, r, earlier, operand);
        break;
    case ADD_THEN_SUB:
        fe_add_then_sub(r, earlier, operand, operand + 1);
        break;
    case SUB_SUB:
        fe_sub_sub(other, r, operand, operand + 1, earlier, operand + 2);
        break;
    default:
        fe_times2_times3(other, r, earlier);
    }
}

/* The merged operations of Longa and Gebotys, section 5.2. Part of field/fp1271/quadratic.h.
 * Of two outputs, the first may alias no input. */
#pragma once

#define ADD_PART FE_PART(add_in_registers, fe_add_loose)
#define SUB_PART FE_PART(sub_in_registers, fe_sub)

/* DblSub: r = a - 2 b. */
FE_MERGED void fe_sub_twice(fe *r, const fe *a, const fe *b) {
    fe once;
    SUB_PART(&once, a, b);
    SUB_PART(r, &once, b);
}

/* Mul3Div2: r = 3 a / 2. */
FE_MERGED void fe_times3_halve(fe *r, const fe *a) {
    fe half;
    FE_PART(halve_in_registers, fe_halve)(&half, a);
    ADD_PART(r, &half, a);
}

/* AddSub. */
FE_MERGED void fe_add_sub(fe *restrict sum, fe *difference, const fe *a, const fe *b) {
    ADD_PART(sum, a, b);
    SUB_PART(difference, a, b);
}

/* AddSub2: r = a + b - c. */
FE_MERGED void fe_add_then_sub(fe *r, const fe *a, const fe *b, const fe *c) {
    fe sum;
    ADD_PART(&sum, a, b);
    SUB_PART(r, &sum, c);
}

/* SubSub: s = a - b and r = c - d. */
FE_MERGED void fe_sub_sub(fe *restrict s, fe *r, const fe *a, const fe *b, const fe *c,
                          const fe *d) {
    SUB_PART(s, a, b);
    SUB_PART(r, c, d);
}

/* Mul2Mul3. */
FE_MERGED void fe_times2_times3(fe *restrict twice, fe *thrice, const fe *a) {
    ADD_PART(twice, a, a);
    ADD_PART(thrice, twice, a);
}

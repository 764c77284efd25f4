/* One part of curve13318.scalarmult.avx-float, as much of it as one multiplication has (Sprenkels,
 * table 7.3). The catalogue sets PART and WINDOW.
 *
 * The input is a scalar k. The parts start from P = k G, its table, and the digits of k. */
#include "curve/curve13318.h"
#include "field/fp25519/doubles.h"
#include "formula/complete_four_way.h"
#include "method/signed_window.h"
#include "harness/chain.h"

enum { DOUBLINGS, ADDITIONS, PRECOMPUTE, INVERT, LOOKUPS };
enum { FRESH_BYTES = SCALAR_BYTES, CARRIED_BYTES = 0, OUTPUT_BYTES = POINT_BYTES, CHAIN = 1 };

static const affine GENERATOR = {.x = {.limb = {FE_MASK - 25, FE_MASK, FE_MASK, FE_MASK, FE_MASK}},
                                 .y = {.limb = {114}}};

static signed_digit digits[TOP_DIGIT + 1];
static _Alignas(64) table_entry table[TABLE_SIZE];
static _Alignas(64) point sum, terms[TOP_DIGIT + 1];
static affine start;

CB_INLINE void look_up_all(void) {
    point_look_up(&terms[TOP_DIGIT], table, TOP_DIGIT_LIMIT, digits[TOP_DIGIT]);
    for (int i = TOP_DIGIT; i--;)
        point_look_up(&terms[i], table, TABLE_SIZE, digits[i]);
}

static bool chain_load(const uint8_t *input) {
    uint64_t scalar[SCALAR_WORDS];
    scalar_decode(scalar, input);
    recode(digits, scalar);
    point_multiply(&sum, scalar, &GENERATOR);
    affine_from_point(&start, &sum);
    /* What is timed must be what fills the table or the terms. */
    if (PART != PRECOMPUTE)
        precompute(table, &sum);
    if (PART == ADDITIONS)
        look_up_all();
    return true;
}

CB_INLINE void chain_step(void) {
    switch (PART) {
    case DOUBLINGS:
        for (int i = TOP_DIGIT; i--;)
            double_for_window(&sum);
        break;
    case ADDITIONS:
        for (int i = TOP_DIGIT; i--;)
            point_add(&sum, &sum, &terms[i]);
        break;
    case PRECOMPUTE:
        precompute(table, &sum);
        UNROLLED for (int i = 0; i < LIMBS; i++) {
            sum.limb[i] = limb_unpack(table[TABLE_SIZE - 1].packed, i);
        }
        break;
    case INVERT:
        /* Inversions alone would alternate between two values. */
        fe_invert(&start.x, &start.x);
        fe_add(&start.x, &start.x, &start.y);
        break;
    default:
        look_up_all();
    }
}

/* The output depends on everything that the part wrote. */
static void chain_store(uint8_t *output) {
    point total = PART == LOOKUPS ? terms[TOP_DIGIT] : sum, term;
    for (int i = TOP_DIGIT; PART == LOOKUPS && i--;) {
        double_for_window(&total);
        point_add(&total, &total, &terms[i]);
    }
    for (int size = 1; PART == PRECOMPUTE && size < TABLE_SIZE; size++) {
        point_look_up(&term, table, TABLE_SIZE, (signed_digit){size, 0});
        point_double(&total, &total);
        point_add(&total, &total, &term);
    }
    affine result = start;
    if (PART != INVERT)
        affine_from_point(&result, &total);
    affine_encode_var(output, &result);
}

CHAIN_KERNEL();

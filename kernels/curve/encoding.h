/* Points as x || y. */
#pragma once

#include "field/common.h"

CB_NEEDS(AFFINE_IDENTITY, "a curve's affine points");
CB_NEEDS(CURVE_COEFFICIENT, "the curve's b or d as an element");

enum { POINT_BYTES = 2 * FE_BYTES };

static inline bool affine_is_identity_var(const affine *p) {
    return fe_equal_var(&p->x, &AFFINE_IDENTITY.x) && fe_equal_var(&p->y, &AFFINE_IDENTITY.y);
}

/* Refuses coordinates out of range and points off the curve. It does not test the subgroup. */
static inline bool affine_decode_var(affine *r, const uint8_t *bytes) {
    return fe_decode_var(&r->x, bytes) && fe_decode_var(&r->y, bytes + FE_BYTES) &&
           (affine_is_identity_var(r) || affine_is_on_curve_var(r, &CURVE_COEFFICIENT));
}

static inline void affine_encode_var(uint8_t *bytes, const affine *p) {
    fe_encode_var(bytes, &p->x);
    fe_encode_var(bytes + FE_BYTES, &p->y);
}

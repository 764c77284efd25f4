/* NIST K-409: y^2 + x y = x^3 + 1. */
#pragma once

#define CURVE_K409 1
#include "curve/order.h"
#include "field/binary/gf409.h"
#include "formula/koblitz.h"

enum { SCALAR_BYTES = 51, SCALAR_WORDS = 7, RING_WORDS = 4 };

/* See method/tnaf_reduce.h. */
static const uint64_t DELTA[2][RING_WORDS] = {
    {0xcd297384d2d1f95b, 0xbb4ca2315eafa0fe, 0x308f355a52b87708, 0xfffffffffffffa24},
    {0x62fada2a8401c996, 0x9207ca5db9c82338, 0xbe8ed9ccc46b6afb, 0x588}};
static const uint64_t MINUS_DELTA_INVERSE[2][RING_WORDS + 1] = {
    {0x824d855bd60abe1b, 0x5fa0764a23bb8d72, 0x3104732ba2cd4b62, 0x65e7e5ad765058b6,
     0x16c91bff48e4e3},
    {0x8117134766798c94, 0x3932c2403963dfb, 0x904670c5f5b45508, 0xd6d5f7240f94bb73,
     0xb117d1db39988}};

/* Between x || y and RFC 8032's compressed points, with GMP. */
#pragma once

#include <gmp.h>

#include "peers/adapter.h"

enum { SIGN_BIT = 0x80 };

/* x^2 = (y^2 - 1) / (d y^2 + 1) with d = -121665 / 121666. Returns false if that has no root. */
static bool recover_x(mpz_t x, const mpz_t y, bool is_odd) {
    mpz_t p, square, t;
    mpz_inits(p, square, t, NULL);
    mpz_ui_pow_ui(p, 2, 255);
    mpz_sub_ui(p, p, 19);
    mpz_mul(square, y, y);
    mpz_mul_si(t, square, -121665);
    mpz_add_ui(t, t, 121666);
    mpz_invert(t, t, p);
    mpz_sub_ui(square, square, 1);
    mpz_mul_ui(square, square, 121666);
    mpz_mul(square, square, t);

    /* Atkin's root for p = 5 mod 8: with v = (2s)^((p - 5) / 8), it is s v (2 s v^2 - 1). */
    mpz_fdiv_q_2exp(t, p, 3);
    mpz_mul_2exp(x, square, 1);
    mpz_powm(t, x, t, p);
    mpz_mul(x, x, t);
    mpz_mul(x, x, t);
    mpz_sub_ui(x, x, 1);
    mpz_mul(x, x, t);
    mpz_mul(x, x, square);
    mpz_mod(x, x, p);
    if ((bool)mpz_odd_p(x) != is_odd)
        mpz_sub(x, p, x);

    mpz_submul(square, x, x);
    const bool found = mpz_divisible_p(square, p) && mpz_cmp(x, p) < 0 && mpz_cmp(y, p) < 0;
    mpz_clears(p, square, t, NULL);
    return found;
}

static bool decompress(uint8_t *point, const uint8_t *compressed) {
    uint8_t *y_bytes = point + FIELD_BYTES, x_bytes[FIELD_BYTES] = {0};
    reverse_bytes(y_bytes, compressed, FIELD_BYTES);
    const bool is_odd = y_bytes[0] & SIGN_BIT;
    y_bytes[0] &= SIGN_BIT - 1;
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    mpz_import(y, FIELD_BYTES, 1, 1, 0, 0, y_bytes);
    const bool found = recover_x(x, y, is_odd);
    mpz_export(x_bytes, NULL, -1, 1, 0, 0, x);
    reverse_bytes(point, x_bytes, FIELD_BYTES);
    mpz_clears(x, y, NULL);
    return found;
}

/* Refuses what does not come back, since a library sees only one bit of x. */
static bool compress(uint8_t *compressed, const uint8_t *point) {
    uint8_t again[POINT_BYTES];
    reverse_bytes(compressed, point + FIELD_BYTES, FIELD_BYTES);
    compressed[FIELD_BYTES - 1] |= point[FIELD_BYTES - 1] & 1 ? SIGN_BIT : 0;
    return decompress(again, compressed) && memcmp(again, point, POINT_BYTES) == 0;
}

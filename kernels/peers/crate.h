/* What the Rust wrappers in peers/packages export. Scalars are little-endian. */
#pragma once

#include "field/common.h"
#include "harness/kernel.h"

CB_NEEDS(CRATE, "the crate's name as a string");

const char *crate_version(void);
void crate_x25519(uint8_t *product, const uint8_t *scalar, const uint8_t *point);

/* Points are compressed, as in RFC 8032. */
bool crate_edwards25519_load(const uint8_t *scalar, const uint8_t *point);
void crate_edwards25519_multiply(uint8_t *product);

/* Points are uncompressed, as in SEC 1. */
bool crate_p256_load(const uint8_t *scalar, const uint8_t *point);
void crate_p256_multiply(uint8_t *product);
bool crate_secp256k1_load(const uint8_t *scalar, const uint8_t *point);
void crate_secp256k1_multiply(uint8_t *product);

static const char *library_start(void) {
    cb_report_library(CRATE, crate_version());
    return NULL;
}

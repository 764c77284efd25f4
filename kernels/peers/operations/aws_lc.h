#pragma once

#include <openssl/boringssl_prefix_symbols.h>
#include <openssl/crypto.h>

#include "harness/kernel.h"

static const char *start_aws_lc(void) {
    CRYPTO_library_init();
    cb_report_library("aws-lc", OpenSSL_version(OPENSSL_VERSION));
    return NULL;
}

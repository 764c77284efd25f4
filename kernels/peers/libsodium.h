#pragma once

#include <sodium.h>

#include "harness/kernel.h"

static const char *library_start(void) {
    cb_report_library("libsodium", sodium_version_string());
    /* Without this call the library stays on its portable code. */
    return sodium_init() < 0 ? "sodium_init failed" : NULL;
}

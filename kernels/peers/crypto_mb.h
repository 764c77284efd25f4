#pragma once

#include <crypto_mb/version.h>
#include <stdio.h>

#include "harness/kernel.h"

/* The library takes an array of pointers, one to each lane. */
#define EACH_LANE(a) {(a)[0], (a)[1], (a)[2], (a)[3], (a)[4], (a)[5], (a)[6], (a)[7]}

static void report_crypto_mb(void) {
    static char text[32];
    const mbxVersion *version = mbx_getversion();
    snprintf(text, sizeof text, "%d.%d.%d", version->major, version->minor, version->patch);
    cb_report_library("crypto-mb", text);
}

#pragma once

#include <gmp.h>
#include <nettle/version.h>
#include <stdio.h>

#include "harness/kernel.h"

static void report_nettle(void) {
    static char version[32];
    snprintf(version, sizeof version, "%d.%d", nettle_version_major(), nettle_version_minor());
    cb_report_library("nettle", version);
    cb_report_library("gmp", gmp_version);
}

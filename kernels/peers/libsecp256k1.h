#pragma once

#include <dlfcn.h>
#include <limits.h>
#include <secp256k1_ecdh.h>
#include <stdlib.h>
#include <string.h>

#include "harness/kernel.h"

static secp256k1_context *context;

/* The library cannot be asked its version, but the name of its file holds one. */
static const char *loaded_file(void) {
    static char path[PATH_MAX];
    Dl_info found;
    if (!dladdr(dlsym(RTLD_NEXT, "secp256k1_ecdh"), &found) || !realpath(found.dli_fname, path))
        return "unknown";
    return strrchr(path, '/') + 1;
}

static const char *library_start(void) {
    cb_report_library("libsecp256k1", loaded_file());
    context = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
    return NULL;
}

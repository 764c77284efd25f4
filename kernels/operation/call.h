/* For a kernel that has operations of a scheme. It defines a function for each,
 *
 *     CB_OPERATION bool keygen(cb_call *call);         secret -> public_key
 *     CB_OPERATION bool shared_secret(cb_call *call);  secret, public_key -> shared
 *     CB_OPERATION bool sign(cb_call *call);           secret, message -> signature
 *     CB_OPERATION bool verify(cb_call *call);         public_key, message, signature
 *
 * which returns false to refuse, and ends with CB_OPERATION_KERNEL. The whole function is timed.
 * For a batch it takes CB_BATCH calls, and returns a bit for each that it accepts.
 *
 * The macros that say which operation is built, and its sizes, come from operations.toml. */
#pragma once

#include <string.h>

#include "harness/kernel.h"

#ifndef CB_TIMED
#error "needs an entry under [[schemes]] in the catalogue"
#endif
#ifdef CB_SECRET_BELOW_ORDER
#include "curve/order.h"
#endif

#define CB_OPERATION __attribute__((unused)) static

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): each value begins a cache line.
typedef struct {
    __attribute__((aligned(64))) uint8_t secret[CB_SECRET_BYTES];
    __attribute__((aligned(64))) uint8_t public_key[CB_PUBLIC_BYTES];
    uint8_t after_public_key[CB_GUARD_BYTES];
    __attribute__((aligned(64))) uint8_t shared[CB_SHARED_BYTES];
    uint8_t after_shared[CB_GUARD_BYTES];
    __attribute__((aligned(64))) uint8_t signature[CB_SIGNATURE_BYTES];
    uint8_t after_signature[CB_GUARD_BYTES];
    size_t message_bytes;
    __attribute__((aligned(64))) uint8_t message[CB_MOST_MESSAGE_BYTES];
} cb_call;

/* Not timed. Makes the kernel's own form of key from `secret`, for shared_secret and sign. */
typedef void cb_adopter(cb_call *call, size_t lane);

enum {
    CB_AS_UNUSED = 0,
    CB_AS_SECRET = 1,
    CB_AS_HELD = 2,
    CB_AS_FRESH = 4,
    CB_AS_SUPPLIED = 8,
    CB_AS_OUTPUT = 16,
    CB_AS_INPUT = CB_AS_SECRET | CB_AS_HELD | CB_AS_FRESH | CB_AS_SUPPLIED,
};

#define CB_PART(name, roles) ((CB_##name & (roles)) ? (size_t)(CB_##name##_BYTES) : 0)
#define CB_ALL_PARTS(roles)                                                                        \
    (CB_PART(SECRET, roles) + CB_PART(PUBLIC, roles) + CB_PART(MESSAGE, roles) +                   \
     CB_PART(SHARED, roles) + CB_PART(SIGNATURE, roles))

static cb_call cb_calls[CB_BATCH];
static unsigned cb_accepted;

static void cb_run(size_t repeats);
static cb_adopter *cb_adopt(void);

/* A secret that is no key never reaches the kernel. */
static bool cb_is_key(const uint8_t *secret) {
    bool is_key = true;
#ifdef CB_SECRET_BELOW_ORDER
    unsigned below = 0, bits = 0;
    for (size_t i = 0; i < CB_SECRET_BYTES; i++) {
        const unsigned byte = secret[CB_SECRET_BYTES - 1 - i];
        below = (byte - ((const uint8_t *)CURVE_ORDER)[i] - below) >> 8 & 1;
        bits |= byte;
    }
    is_key = below & (bits + 255) >> 8;
    cb_declassify(&is_key, sizeof is_key);
#endif
    (void)secret;
    return is_key;
}

/* Making a key evicts the operation from the caches. So that runs once more, on the last call's
 * public values, where its path is claimed not to depend on the key: it teaches nothing. */
static void cb_hold_key(size_t lane) {
    static bool has_values;
    cb_adopt()(&cb_calls[lane], lane);
    if (lane < CB_BATCH - 1)
        return;
    if (CB_CONSTANT_TIME && has_values)
        cb_run(1);
    has_values = true;
}

static uint8_t *cb_guard(size_t lane) {
    cb_call *call = &cb_calls[lane];
    if (CB_PART(PUBLIC, CB_AS_OUTPUT))
        return call->after_public_key;
    return CB_PART(SHARED, CB_AS_OUTPUT) ? call->after_shared : call->after_signature;
}

static const uint8_t *cb_take(uint8_t *part, const uint8_t *input, size_t size) {
    memcpy(part, input, size);
    return input + size;
}

static bool cb_load_sized(size_t lane, const uint8_t *input, size_t size) {
    cb_call *call = &cb_calls[lane];
    const size_t fixed = CB_ALL_PARTS(CB_AS_INPUT) - CB_PART(MESSAGE, CB_AS_INPUT);
    const size_t longest = CB_PART(MESSAGE, CB_AS_INPUT) ? CB_MOST_MESSAGE_BYTES : 0;
    if (size < fixed || size > fixed + longest)
        return false;
    if (CB_PART(SECRET, CB_AS_INPUT) && !cb_is_key(input))
        return false;
    input = cb_take(call->secret, input, CB_PART(SECRET, CB_AS_INPUT));
    if (CB_PART(SECRET, CB_AS_HELD) && cb_adopt())
        cb_hold_key(lane);
    memset(call->public_key, 0, sizeof call->public_key);
    memset(call->shared, 0, sizeof call->shared);
    memset(call->signature, 0, sizeof call->signature);
    cb_set_guard(cb_guard(lane));
    call->message_bytes = size - fixed;
    input = cb_take(call->public_key, input, CB_PART(PUBLIC, CB_AS_INPUT));
    input = cb_take(call->message, input, call->message_bytes);
    cb_take(call->signature, input, CB_PART(SIGNATURE, CB_AS_INPUT));
    return true;
}

static bool cb_load(size_t lane, const uint8_t *input) {
    return cb_load_sized(lane, input, CB_ALL_PARTS(CB_AS_INPUT));
}

static bool cb_store(size_t lane, uint8_t *output) {
    const cb_call *call = &cb_calls[lane];
    cb_check_guard(cb_guard(lane), CB_ALL_PARTS(CB_AS_OUTPUT));
    output[0] = 1;
    memcpy(output, call->public_key, CB_PART(PUBLIC, CB_AS_OUTPUT));
    memcpy(output, call->shared, CB_PART(SHARED, CB_AS_OUTPUT));
    memcpy(output, call->signature, CB_PART(SIGNATURE, CB_AS_OUTPUT));
#ifdef CB_NONZERO_SHARED
    /* Some libraries refuse it themselves, and the others leave that to their caller. */
    static const uint8_t ZERO[CB_SHARED_BYTES] = {0};
    if (CB_PART(SHARED, CB_AS_OUTPUT) && memcmp(output, ZERO, sizeof ZERO) == 0)
        return false;
#endif
    return cb_accepted >> lane & 1;
}

#ifdef CB_RANDOMISED
#define CB_IS_RANDOMISED (CB_PART(SIGNATURE, CB_AS_OUTPUT) > 0)
#else
#define CB_IS_RANDOMISED false
#endif

/* `starter` is as a descriptor's `start`. Either may be NULL. Any more fields may follow. */
#define CB_OPERATION_KERNEL(starter, adopter, ...)                                                 \
    static void cb_run(size_t repeats) {                                                           \
        (void)repeats;                                                                             \
        cb_accepted = CB_TIMED(cb_calls);                                                          \
    }                                                                                              \
    static cb_adopter *cb_adopt(void) {                                                            \
        return adopter;                                                                            \
    }                                                                                              \
    const cb_kernel cb_this_kernel = {                                                             \
        .fresh_bytes = CB_ALL_PARTS(CB_AS_SECRET | CB_AS_HELD | CB_AS_FRESH),                      \
        .output_bytes = CB_ALL_PARTS(CB_AS_OUTPUT) + !CB_ALL_PARTS(CB_AS_OUTPUT),                  \
        .start = (starter),                                                                        \
        .load = cb_load,                                                                           \
        .run = cb_run,                                                                             \
        .store = cb_store,                                                                         \
        .open_bytes = CB_ALL_PARTS(CB_AS_FRESH),                                                   \
        .supplied_bytes = CB_ALL_PARTS(CB_AS_SUPPLIED),                                            \
        .is_randomised = CB_IS_RANDOMISED,                                                         \
        .load_sized = cb_load_sized,                                                               \
        __VA_ARGS__}

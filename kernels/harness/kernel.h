/* The one interface between a variant and the harness. A variant defines `cb_this_kernel`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The catalogue sets these two, so that a figure cannot be labelled with other values. */
#ifndef CB_BATCH
#define CB_BATCH 1
#endif
#ifndef CB_THREADS
#define CB_THREADS 1
#endif

/* An input is `fresh_bytes` that are drawn at random for every sample (the scalar, or field
 * operands), then `carried_bytes` that come from the last output (the point). The kernel keeps its
 * operands and results in its own storage, one set per lane of the batch. Only `run` is timed. */
typedef struct {
    size_t fresh_bytes;
    size_t carried_bytes;
    size_t output_bytes;

    /* Optional. Called once; returns NULL, or why the kernel cannot run here. */
    const char *(*start)(void);
    /* Decodes and validates. Any fresh bytes are valid. On refusal the lane keeps its operands. */
    bool (*load)(size_t lane, const uint8_t *input);
    /* `repeats` is 1 unless `chain` is set. */
    void (*run)(size_t repeats);
    /* Returns false if the input was refused in `run`, as where a paper times the validation. */
    bool (*store)(size_t lane, uint8_t *output);

    /* For operations too short to time alone: each repeat performs `chain` of them, feeding results
     * back. `idle` is the same loop without the operations; its time is subtracted. */
    size_t chain;
    void (*idle)(size_t repeats);

    /* For a kernel with split points: reports, as parameters, those that suit this host. */
    void (*balance)(void);

    /* The rest is for the operations of a scheme, and operation/call.h fills it in. */
    size_t open_bytes;     /* the last of the fresh bytes, which are no secret */
    size_t supplied_bytes; /* end the input, and must be valid, so are prepared before a launch */
    bool is_randomised;    /* one input has many right outputs */
    /* As `load`, for an input of any size. */
    bool (*load_sized)(size_t lane, const uint8_t *input, size_t size);
    /* Prepares the supplied bytes where the worker has no reference to do it with. */
    void (*supply)(uint8_t *supplied, const uint8_t *seed);
} cb_kernel;

enum { CB_SEED_BYTES = 32, CB_MOST_MESSAGE_BYTES = 1 << 20 };

extern const cb_kernel cb_this_kernel;

/* For `start`: facts that belong in the record. The strings must outlive the call. */
void cb_report_library(const char *name, const char *version);
void cb_report_parameter(const char *name, long value);

/* Bytes to put after an output. The second ends the program as wrong if any has changed. */
enum { CB_GUARD_BYTES = 64 };
void cb_set_guard(uint8_t *guard);
void cb_check_guard(const uint8_t *guard, size_t output_bytes);

/* Tells the constant-time checks that these bytes are public from here on, as a result may be. */
void cb_declassify(const void *bytes, size_t count);

/* For `run` in a threaded kernel. Helpers 1 to CB_THREADS - 1 spin on cores of their own. */
void cb_helper_post(size_t helper, void (*task)(void *), void *argument);
void cb_helper_wait(size_t helper);
/* The same on a new thread, for which the helper gives up its core. */
void cb_thread_start(size_t helper, void (*task)(void *), void *argument);
void cb_thread_join(size_t helper);
/* For each turn of a waiting loop: yields the core where threads may be sharing one. */
void cb_relax(void);

/* For `balance`: the cost of one call of each operation, in a unit fit only for ratios. */
void cb_weigh(double *costs, void (*const *operations)(void), size_t count);

#ifdef __cplusplus
}
#endif

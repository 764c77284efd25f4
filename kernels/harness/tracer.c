#include "harness/tracer.h"

#include <asm/prctl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "harness/blocks.h"

enum { MOST_WORDS = 1024, STACK_BYTES = 1 << 18, LOG_WORDS = 1 << 26 };
enum { SYSCALL_INSTRUCTION = 0x050f, CLONE3 = 435 };

typedef struct {
    uint64_t rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11, flags;
    const uint64_t *rsp;
} registers;

typedef enum { UNKNOWN_BLOCK, DIFFERENCE, TOO_LONG, NEW_THREAD } event;

/* One thread's, at the base of %gs. The offsets are those of the code below and of emit.py. */
typedef struct thread {
    uint64_t target; /* 0: where the block that has just run goes next */
    void (*enter)(void);
    uint64_t spare;
    void *stack_top;
    struct thread *self; /* 32 */
    uint64_t way_out;
    uint64_t copy;
    const uint64_t *rsp;
    volatile uint64_t values[MOST_WORDS]; /* 64 */

    const block *last;
    uint64_t steps, word;
    volatile event happened;
    void (*task)(void *);
    void *argument;
    _Alignas(64) uint8_t stack[STACK_BYTES];
} thread;

static thread *threads;
static FILE *to_worker;
static uint64_t step_limit;
static uint64_t *log_words;
static size_t position;
static bool comparing;

void trace_enter(void);
void trace_run(uint64_t argument, uint64_t function);
// NOLINTNEXTLINE(misc-use-internal-linkage): the assembly calls it by name.
uint64_t trace_next(registers *saved, thread *own);

/* Between two blocks every register and flag is live, and so is the stack below its pointer. */
__asm__(".pushsection .text\n"
        ".globl trace_run, trace_enter\n"
        "trace_run:\n"
        "mov %rsi, %gs:0; mov (%rsp), %rax; mov %rax, %gs:40\n"
        "trace_enter:\n"
        "mov %rsp, %gs:56; mov %gs:24, %rsp; pushq %gs:56; pushfq\n"
        ".irp r, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax; push %\\r; .endr\n"
        "mov %rsp, %rdi; mov %gs:32, %rsi; cld; push %rax; call trace_next; pop %rcx\n"
        "mov %rax, %gs:48\n"
        ".irp r, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11; pop %\\r; .endr\n"
        "popfq; pop %rsp; jmp *%gs:48\n"
        ".popsection");

#define KEEPS_VECTORS __attribute__((target("general-regs-only")))

/* By a signal, for which Linux saves the vector registers. */
KEEPS_VECTORS static void report(thread *own, event what) {
    own->happened = what;
    __asm__ volatile("int3" : : : "memory");
}

static void on_report(int signal_number) {
    (void)signal_number;
    thread *own;
    __asm__ volatile("mov %%gs:32, %0" : "=r"(own));
    switch (own->happened) {
    case UNKNOWN_BLOCK:
        blocks_fetch(own->target);
        return;
    case DIFFERENCE:
        fprintf(to_worker, "differs %zu %" PRIu64 " %" PRIu64 "\n", position,
                own->last ? own->last->address : 0, own->word);
        _Exit(fflush(to_worker) ? TRACE_REFUSED : TRACE_ENDED);
    case TOO_LONG:
        refuse_trace("A call passes the limit on a trace's steps.");
    case NEW_THREAD:
        refuse_trace("It starts a thread or a process of its own.");
    }
}

/* Threads wait for each other, so no two of their calls are alike, and none is logged. */
KEEPS_VECTORS static void note(thread *own, uint64_t value) {
    if (CB_THREADS > 1)
        return;
    if (position == LOG_WORDS)
        report(own, TOO_LONG);
    if (!comparing)
        log_words[position] = value;
    else if (log_words[position] != value)
        report(own, DIFFERENCE);
    position++;
}

/* What is public is made the same in every call, so that only what is secret still differs. */
static void share_public_bytes(thread *own, uint8_t *bytes, size_t count) {
    note(own, count);
    for (size_t i = 0; i < count && CB_THREADS == 1; i++) {
        if (comparing && bytes[i] != log_words[position])
            bytes[i] = (uint8_t)log_words[position];
        note(own, bytes[i]);
    }
}

static void run_traced(thread *own, uint64_t function, uint64_t argument) {
    own->self = own;
    own->enter = trace_enter;
    own->stack_top = own->stack + STACK_BYTES;
    own->last = NULL;
    if (syscall(SYS_arch_prctl, ARCH_SET_GS, own))
        refuse_trace("This host refuses the segment register that a trace needs.");
    trace_run(argument, function);
}

static void run_task(void *helper) {
    thread *own = helper;
    run_traced(own, (uint64_t)own->task, (uint64_t)own->argument);
}

/* NOLINTBEGIN(performance-no-int-to-ptr): these are a traced call's registers */

/* The harness's own services run as they are. At a call, no vector register is live. */
__attribute__((noinline)) static void serve(thread *own, const registers *saved) {
    const uint64_t service = own->target;
    if (service == (uint64_t)cb_declassify) {
        share_public_bytes(own, (uint8_t *)saved->rdi, saved->rsi);
    } else if (service == (uint64_t)cb_helper_post || service == (uint64_t)cb_thread_start) {
        thread *helper = &threads[saved->rdi % CB_THREADS];
        helper->task = (void (*)(void *))saved->rsi;
        helper->argument = (void *)saved->rdx;
        ((void (*)(size_t, void (*)(void *), void *))service)(saved->rdi, run_task, helper);
    } else if (service == (uint64_t)cb_relax) {
        cb_relax();
    } else {
        ((void (*)(size_t))service)(saved->rdi);
    }
}

KEEPS_VECTORS static bool is_service(uint64_t address) {
    return address == (uint64_t)cb_declassify || address == (uint64_t)cb_relax ||
           address == (uint64_t)cb_helper_post || address == (uint64_t)cb_helper_wait ||
           address == (uint64_t)cb_thread_start || address == (uint64_t)cb_thread_join;
}

/* The worker begins a new block at each system call. */
KEEPS_VECTORS static bool would_clone(uint64_t address, uint64_t number) {
    const uint8_t *code = (const uint8_t *)address;
    return (number == SYS_clone || number == SYS_fork || number == SYS_vfork || number == CLONE3) &&
           code[0] == (SYSCALL_INSTRUCTION & 0xff) && code[1] == SYSCALL_INSTRUCTION >> 8;
}

/* NOLINTEND(performance-no-int-to-ptr) */

KEEPS_VECTORS __attribute__((used)) uint64_t trace_next(registers *saved, thread *own) {
    const uint64_t words = own->last ? own->last->words : 0;
    for (own->word = 0; own->word < words; own->word++)
        note(own, own->values[own->word]);
    note(own, own->target);
    while (is_service(own->target)) {
        serve(own, saved);
        own->target = *saved->rsp++;
    }
    const uint64_t target = own->target;
    if (target == own->way_out)
        return target;
    if (would_clone(target, saved->rax))
        report(own, NEW_THREAD);

    block *next;
    FIND_BLOCK(next, target);
    if (next->address != target) {
        report(own, UNKNOWN_BLOCK);
        FIND_BLOCK(next, target);
    }
    own->steps += next->steps;
    if (own->steps > step_limit)
        report(own, TOO_LONG);
    if (!comparing)
        next->runs++;
    own->last = next;
    return next->copy;
}

void tracer_start(FILE *in, FILE *out, uint64_t most_steps) {
    to_worker = out;
    step_limit = most_steps;
    blocks_start(in, out);
    log_words = shared_memory(LOG_WORDS * sizeof *log_words);
    threads = shared_memory(CB_THREADS * sizeof *threads);
    sigaction(SIGTRAP, &(struct sigaction){.sa_handler = on_report}, NULL);
}

void tracer_call(void (*function)(size_t), size_t argument, bool compared) {
    comparing = compared;
    position = threads->steps = 0;
    run_traced(threads, (uint64_t)function, argument);
}

void tracer_print_counts(void) {
    fputs("counts", to_worker);
    for (size_t i = 0; i < BLOCK_SLOTS; i++)
        if (blocks[i].runs)
            fprintf(to_worker, " %" PRIu64 " %" PRIu64, blocks[i].address, blocks[i].runs);
    fputs("\n", to_worker);
}

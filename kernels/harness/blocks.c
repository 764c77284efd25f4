#include "harness/blocks.h"

#include <inttypes.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "harness/tracer.h"

enum { MOST_ARENAS = 16, MOST_BLOCKS = BLOCK_SLOTS / 4 * 3, LONGEST_COPY = 1 << 16 };
static const uint64_t ARENA_BYTES = 32 << 20, NEAR = 1 << 30;

/* A copy must lie near its original, or it could not reach the original's constants. */
typedef struct {
    uint64_t start, used;
} arena;

static struct {
    arena arenas[MOST_ARENAS];
    size_t arena_count, block_count;
} *store;

block *blocks;
static FILE *from_worker, *to_worker;

void refuse_trace(const char *reason) {
    fprintf(to_worker, "refused %s\n", reason);
    fflush(to_worker);
    _Exit(TRACE_REFUSED);
}

static void *as_pointer(uint64_t address) {
    return (void *)address; // NOLINT(performance-no-int-to-ptr): the worker speaks in numbers
}

static void *map(uint64_t hint, size_t bytes, int access) {
    const int flags = MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE;
    // NOLINTNEXTLINE(clang-analyzer-security.MmapWriteExec): copies are added while others run.
    void *memory = mmap(as_pointer(hint), bytes, PROT_READ | PROT_WRITE | access, flags, -1, 0);
    if (memory == MAP_FAILED)
        refuse_trace("This host refuses the memory that a trace needs.");
    return memory;
}

void *shared_memory(size_t bytes) {
    return map(0, bytes, 0);
}

static bool is_near(uint64_t one, uint64_t other) {
    return (one > other ? one - other : other - one) < NEAR;
}

static arena *arena_near(uint64_t address) {
    for (size_t i = 0; i < store->arena_count; i++)
        if (is_near(store->arenas[i].start, address))
            return &store->arenas[i];
    return NULL;
}

static int add_arena(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size;
    (void)unused;
    const uint64_t address = (uint64_t)object->dlpi_phdr;
    for (uint64_t away = NEAR / 2; !arena_near(address) && away < NEAR; away += ARENA_BYTES) {
        void *memory =
            map(address > NEAR ? address - away : address + away, ARENA_BYTES, PROT_EXEC);
        if (is_near((uint64_t)memory, address) && store->arena_count < MOST_ARENAS)
            store->arenas[store->arena_count++].start = (uint64_t)memory;
        else
            munmap(memory, ARENA_BYTES);
    }
    return 0;
}

void blocks_start(FILE *in, FILE *out) {
    from_worker = in;
    to_worker = out;
    blocks = shared_memory(BLOCK_SLOTS * sizeof *blocks);
    store = shared_memory(sizeof *store);
    dl_iterate_phdr(add_arena, NULL);
}

/* The worker asks for the pages that it lacks, and then sends the copy. */
static void receive(block *slot, uint64_t address, arena *home) {
    const uint64_t place = home->start + home->used;
    fprintf(to_worker, "reached %" PRIu64 " %" PRIu64 "\n", address, place);
    struct {
        uint64_t page, bytes, steps, words;
    } answer;
    for (;;) {
        if (fflush(to_worker) || fread(&answer, sizeof answer, 1, from_worker) != 1)
            _Exit(TRACE_REFUSED);
        if (!answer.page)
            break;
        fwrite(as_pointer(answer.page), 1, answer.bytes, to_worker);
    }
    if (answer.bytes > LONGEST_COPY || fread(as_pointer(place), answer.bytes, 1, from_worker) != 1)
        _Exit(TRACE_REFUSED);
    home->used += answer.bytes;
    store->block_count++;
    slot->copy = place;
    slot->steps = answer.steps;
    slot->words = answer.words;
    slot->address = address;
}

void blocks_fetch(uint64_t address) {
    static pthread_mutex_t conversation = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&conversation);
    block *slot;
    FIND_BLOCK(slot, address);
    arena *home = arena_near(address) ? arena_near(address) : store->arenas;
    if (store->block_count == MOST_BLOCKS || home->used + LONGEST_COPY > ARENA_BYTES)
        refuse_trace("It runs more code than a trace has room for.");
    if (!slot->address)
        receive(slot, address, home);
    pthread_mutex_unlock(&conversation);
}

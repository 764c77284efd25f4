/* Gives a launch its own copy of its code and constants.
 *
 * All processes of one file share its pages in the page cache, and those pages' physical addresses
 * decide which lines meet in the processor's caches. That is worth up to 6% to a large kernel. As a
 * difference between launches it reaches the interval; as one between files it would be a bias. */
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness/harness.h"

/* MADV_POPULATE_WRITE, which older headers lack. */
enum { COPY_AS_IF_WRITTEN = 23 };

static int copy_segments(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size;
    (void)unused;
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || segment->p_flags & PF_W)
            continue;
        const uintptr_t address = object->dlpi_addr + segment->p_vaddr;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives only numbers
        void *start = (void *)(address - address % page);
        const size_t length = address % page + segment->p_memsz;
        const int access = PROT_READ | (segment->p_flags & PF_X ? PROT_EXEC : 0);
        /* Where the system refuses, the launch runs on the shared pages. */
        // NOLINTNEXTLINE(clang-analyzer-security.MmapWriteExec): this very code is among them
        if (mprotect(start, length, access | PROT_WRITE) == 0) {
            madvise(start, length, COPY_AS_IF_WRITTEN);
            mprotect(start, length, access);
        }
    }
    return 0;
}

void place_afresh(void) {
    dl_iterate_phdr(copy_segments, NULL);
}

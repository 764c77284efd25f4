/* Prints whose pages hold its code, its constants and the C library, before and after placing. */
#include <fcntl.h>
#include <gnu/libc-version.h>
#include <unistd.h>

#include "harness/harness.h"

enum { PAGE = 4096, PRESENT_BIT = 63, PAGE_CACHE_BIT = 61 };

static const char constant[] = "constant";

static void print_owner(const volatile char *address) {
    (void)*address;
    uint64_t entry = 0;
    const int pages = open("/proc/self/pagemap", O_RDONLY);
    const off_t at = (off_t)((uintptr_t)address / PAGE * sizeof entry);
    if (pread(pages, &entry, sizeof entry, at) > 0 && entry >> PRESENT_BIT)
        puts(entry >> PAGE_CACHE_BIT & 1 ? "shared" : "own");
    close(pages);
}

static void print_owners(void) {
    print_owner((const char *)print_owners);
    print_owner(constant);
    print_owner(gnu_get_libc_version());
}

int main(int count, char **arguments) {
    (void)arguments;
    print_owners();
    place_afresh();
    print_owners();
    fflush(stdout);
    if (count > 1)
        *(volatile char *)constant = 0;
    return 0;
}

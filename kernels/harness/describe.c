/* Prints the descriptor's sizes and what `start` reported: a kind, a name and a value per line. */
#include <link.h>

#include "harness/harness.h"

enum { MAX_FACTS = 32 };

typedef struct {
    const char *name;
    const char *version; /* NULL for a parameter */
    long value;
} fact;

static fact facts[MAX_FACTS];
static size_t fact_count;

static void report(fact reported) {
    if (fact_count == MAX_FACTS)
        fail(EXIT_MISUSE, "the kernel reports too many libraries and parameters");
    facts[fact_count++] = reported;
}

void cb_report_library(const char *name, const char *version) {
    report((fact){.name = name, .version = version});
}

void cb_report_parameter(const char *name, long value) {
    report((fact){.name = name, .value = value});
}

static int print_object(struct dl_phdr_info *object, size_t size, void *out) {
    (void)size;
    uintptr_t end = 0;
    for (size_t i = 0; i < object->dlpi_phnum; i++)
        if (object->dlpi_phdr[i].p_type == PT_LOAD)
            end = object->dlpi_phdr[i].p_vaddr + object->dlpi_phdr[i].p_memsz;
    fprintf(out, "object\t%zu %zu\t%s\n", (size_t)object->dlpi_addr, (size_t)end,
            object->dlpi_name);
    return 0;
}

void print_objects(FILE *out) {
    dl_iterate_phdr(print_object, out);
}

void describe(FILE *out) {
    print_objects(out);
    fprintf(out, "bytes\tfresh\t%zu\n", cb_this_kernel.fresh_bytes);
    fprintf(out, "bytes\tcarried\t%zu\n", cb_this_kernel.carried_bytes);
    fprintf(out, "bytes\topen\t%zu\n", cb_this_kernel.open_bytes);
    fprintf(out, "bytes\tsupplied\t%zu\n", cb_this_kernel.supplied_bytes);
    for (size_t i = 0; i < fact_count; i++) {
        if (facts[i].version)
            fprintf(out, "library\t%s\t%s\n", facts[i].name, facts[i].version);
        else
            fprintf(out, "parameter\t%s\t%ld\n", facts[i].name, facts[i].value);
    }
}

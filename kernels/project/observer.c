/* Preloaded into every program of a project's build, to note how it was started.
 *
 * A note is the number of arguments, the program, its folder, Cargo's package and version, and the
 * arguments, each ended by a zero byte. One write appends it, so parallel jobs do not mix. */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void add(FILE *note, const char *text) {
    (void)fprintf(note, "%s%c", text ? text : "", 0);
}

/* The C library passes a constructor the arguments of main. */
__attribute__((constructor)) static void observe(int count, char **arguments) {
    const char *log = getenv("CURVEBENCH_OBSERVED");
    char program[PATH_MAX] = {0}, folder[PATH_MAX], *text = NULL;
    size_t size = 0;
    if (!log || readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        return;
    FILE *note = open_memstream(&text, &size);
    if (!note)
        return;
    (void)fprintf(note, "%d%c", count, 0);
    add(note, program);
    add(note, getcwd(folder, sizeof folder));
    add(note, getenv("CARGO_PKG_NAME"));
    add(note, getenv("CARGO_PKG_VERSION"));
    for (int i = 0; i < count; i++)
        add(note, arguments[i]);
    const int file = fclose(note) == 0 ? open(log, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (file >= 0) {
        (void)!write(file, text, size);
        close(file);
    }
    free(text);
}

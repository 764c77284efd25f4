#include "harness/options.h"

#include <stdlib.h>
#include <string.h>

static char *value_of(const char *name, int count, char **arguments) {
    const size_t length = strlen(name);
    for (int i = 0; i < count; i++)
        if (strncmp(arguments[i], name, length) == 0 && arguments[i][length] == '=')
            return arguments[i] + length + 1;
    fail(EXIT_MISUSE, "measure needs cpus, samples, enough, wait, patience, ceiling, pmu, "
                      "mix_fixed, warm_up, seed and input");
}

void read_options(launch_options *options, int count, char **arguments) {
    char *cpus = value_of("cpus", count, arguments);
    do {
        options->cpus[options->cpu_count++] = (int)strtol(cpus, &cpus, 10);
    } while (*cpus++ == ',' && options->cpu_count < CPU_SETSIZE);

    options->samples = strtoul(value_of("samples", count, arguments), NULL, 10);
    options->enough = strtoul(value_of("enough", count, arguments), NULL, 10);
    options->patience = strtod(value_of("patience", count, arguments), NULL);
    options->wait = strtod(value_of("wait", count, arguments), NULL);
    options->ceiling = strtod(value_of("ceiling", count, arguments), NULL);
    options->pmu_type = strtol(value_of("pmu", count, arguments), NULL, 10);
    options->mix_fixed = *value_of("mix_fixed", count, arguments) == '1';
    options->warm_up = strtoul(value_of("warm_up", count, arguments), NULL, 10);
    options->seed = strtoull(value_of("seed", count, arguments), NULL, 10);
    if (!read_hex(options->input, input_bytes(), value_of("input", count, arguments)))
        fail(EXIT_MISUSE, "the input does not have the size that the descriptor states");
    if (options->samples == 0 || options->samples > MAX_SAMPLES || options->cpu_count < CB_THREADS)
        fail(EXIT_MISUSE, "the sample count or the CPU list is out of range");
}

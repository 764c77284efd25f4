/* One launch: takes samples until enough pass the gate or the wait is over, then prints JSON. */
#include <math.h>
#include <sys/resource.h>

#include "harness/cores.h"
#include "harness/counter.h"
#include "harness/inputs.h"
#include "harness/options.h"
#include "harness/probes.h"
#include "harness/supply.h"

enum { CHAIN_WARM_UP_TICKS = 25000000, LEAST_WARM_UP_CALLS = 2, MOST_WARM_UP_CALLS = 1000 };
enum { TRIAL_CALLS = 8, SHORTEST_SAMPLE_TICKS = 40000, MOST_REPEATS = 1 << 20 };
static const double WARM_UP_SECONDS = 0.002, SPARE_SECONDS = 0.008, MOVE_SECONDS = 0.01;

/* In cycles. The worker subtracts `idle`, so that the record can keep the two apart. */
typedef struct {
    double kernel, idle, hand_off;
    int cpu;
    bool fixed;
} sample;

typedef struct {
    sample items[MAX_SAMPLES];
    size_t count;
} sample_list;

static launch_options options;
static size_t repeats = 1;
static sample_list passed, rejected;
static size_t verdicts[VERDICT_COUNT];

/* A kernel that starts threads gives up cores by design, so only preemptions count against it. */
static long context_switches(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nivcsw + (kernel_spawns() ? 0 : usage.ru_nvcsw);
}

static double time_kernel(void) {
    if (!kernel_spawns())
        return counter_time(cb_this_kernel.run, repeats);
    spawn_vacate_cores();
    const double ticks = counter_time(cb_this_kernel.run, repeats);
    spawn_restore_helpers();
    return ticks;
}

static double time_next_input(void) {
    inputs_load_next();
    const double ticks = time_kernel();
    inputs_collect_outputs(repeats);
    return ticks;
}

static double fastest_call(void) {
    double fastest = INFINITY;
    for (int i = 0; i < TRIAL_CALLS; i++)
        fastest = fmin(fastest, time_next_input());
    return fastest;
}

static void choose_repeats(void) {
    while (cb_this_kernel.chain && fastest_call() < SHORTEST_SAMPLE_TICKS && repeats < MOST_REPEATS)
        repeats *= 2;
}

/* Warming up uses inputs. So it takes its partner's number of calls where that is nearly right,
 * and the two then time the same ones. */
static bool is_warm(size_t calls, size_t partners, double seconds) {
    const double share = calls < partners ? 4 : calls == partners ? 0.5 : 1;
    return calls >= MOST_WARM_UP_CALLS ||
           (calls >= LEAST_WARM_UP_CALLS && seconds >= share * WARM_UP_SECONDS);
}

/* Zen 3 starts some short loops at half speed. They speed up in steps within milliseconds if they
 * run without a break, and take hundreds of samples if the probes come between. */
static size_t warm_up(size_t partners) {
    if (cb_this_kernel.chain) {
        const double calls = CHAIN_WARM_UP_TICKS / fastest_call() + 1;
        const size_t long_chain = repeats * (size_t)fmin(calls, MOST_WARM_UP_CALLS);
        inputs_load_next();
        cb_this_kernel.run(long_chain);
        inputs_collect_outputs(long_chain);
        return 1;
    }
    const double start = seconds_now();
    size_t calls = 0;
    for (; !is_warm(calls, partners, seconds_now() - start); calls++)
        time_next_input();
    return calls;
}

/* A sample that is not `forced` is given up as soon as the first probes find the core busy. */
static bool take_sample(bool forced) {
    const bool fixed = inputs_load_next();
    const long switches = context_switches();
    if (!cores_probe_before() && !forced)
        return false;
    const double idle =
        counter_time(cb_this_kernel.idle ? cb_this_kernel.idle : do_nothing, repeats);
    const double hand_off = cores_hand_off();
    const double ticks = time_kernel();
    const double hand_off_after = cores_hand_off();
    verdict outcome = cores_probe_after();
    if (context_switches() != switches)
        outcome = SWITCHED;
    inputs_collect_outputs(repeats);

    const double scale = gate_cycles_per_tick(&cores[0].gate, cores[0].before, cores[0].after);
    const sample taken = {ticks * scale, idle * scale, fmax(hand_off, hand_off_after) * scale,
                          cores[0].cpu, fixed};
    if (!isfinite(taken.kernel + taken.idle))
        outcome = UNCOUNTED;
    verdicts[outcome]++;
    sample_list *list = outcome == PASSED ? &passed : &rejected;
    if (outcome != UNCOUNTED && list->count < options.samples)
        list->items[list->count++] = taken;
    return outcome == PASSED;
}

static bool has_enough(double seconds) {
    return passed.count >= (seconds < SPARE_SECONDS ? options.samples : options.enough);
}

/* A launch with nothing to lose leaves a busy spell to the worker, which may have other work. */
static bool gives_up(double waited) {
    return options.patience > 0 &&
           (waited >= options.wait || (passed.count == 0 && waited >= options.patience));
}

/* Returns the seconds that gave no gated sample. */
static double take_samples(void) {
    const double begun = seconds_now();
    double waited = 0, waited_here = 0;
    size_t moves = 0, forced_samples = 0;
    while (!has_enough(seconds_now() - begun) && !gives_up(waited) &&
           forced_samples < options.samples) {
        const double start = seconds_now();
        const bool forced = waited >= options.wait;
        forced_samples += forced;
        if ((cores_find_floor(options.ceiling) || forced) && take_sample(forced)) {
            waited_here = 0;
            continue;
        }
        if (waited_here > MOVE_SECONDS && options.cpu_count > CB_THREADS) {
            cores_pin(options.cpus, options.cpu_count, ++moves);
            warm_up(0);
            waited_here = 0;
        } else {
            waited_here += seconds_now() - start;
        }
        waited += seconds_now() - start;
    }
    return waited;
}

static void print_samples(FILE *out, const char *name, const sample_list *list) {
    fprintf(out, "\"%s\": [", name);
    for (size_t i = 0; i < list->count; i++) {
        const sample *item = &list->items[i];
        fprintf(out, "%s[%.1f, %.1f, %.1f, %d, %d]", i ? ", " : "", item->kernel, item->idle,
                item->hand_off, item->cpu, item->fixed);
    }
    fputs("], ", out);
}

/* The PMU leaves out the time in Linux, where much of starting a thread is spent. */
static long fitting_pmu(void) {
    if (options.pmu_type >= 0 && CB_THREADS > 1) {
        for (size_t lane = 0; lane < CB_BATCH; lane++)
            cb_this_kernel.load(lane, options.input);
        cb_this_kernel.run(1);
    }
    return kernel_spawns() ? -1 : options.pmu_type;
}

void measure(int count, char **arguments, FILE *in, FILE *out) {
    read_options(&options, count, arguments);
    supply_read(in, options.seed);
    place_afresh();
    const long pmu_type = fitting_pmu();
    cores_pin(options.cpus, options.cpu_count, 0);
    cores_start_counters(pmu_type);
    inputs_start(options.input, options.seed, options.mix_fixed);
    choose_repeats();
    const size_t warm_up_calls = warm_up(options.warm_up);
    const double waited = take_samples();

    const size_t chain = cb_this_kernel.chain ? cb_this_kernel.chain : 1;
    fprintf(out, "{\"waited\": %.6f, \"operations\": %zu, \"multiply_latency\": %d, ", waited,
            repeats * chain * CB_BATCH, cores[0].gate.multiply_latency);
    fprintf(out, "\"on_pmu\": %d, ", counter_is_pmu());
    fprintf(out, "\"warm_up\": %zu, \"floors\": [", warm_up_calls);
    for (size_t i = 0; i < CB_THREADS; i++)
        fprintf(out, "%s%.1f", i ? ", " : "", cores[i].gate.floor);
    fprintf(out,
            "], \"dropped\": {\"busy\": %zu, \"clock\": %zu, \"switched\": %zu, "
            "\"uncounted\": %zu}, ",
            verdicts[BUSY], verdicts[CLOCK_MOVED], verdicts[SWITCHED], verdicts[UNCOUNTED]);
    print_samples(out, "passed", &passed);
    print_samples(out, "rejected", &rejected);
    fputs("\"trail\": ", out);
    inputs_print_trail(out);
    fputs("}\n", out);
}

/* Usage: clock CPU. Prints the core's cycles per TSC tick, once a governor has had time to act. */
#include <math.h>

#include "harness/harness.h"
#include "harness/probes.h"
#include "inspect/pin.h"

static const double SECONDS = 0.05;

int main(int argc, char **argv) {
    if (argc != 2 || !pin_to(argv[1]))
        return 1;
    probes_start();
    double fastest = INFINITY;
    for (const double end = seconds_now() + SECONDS; seconds_now() < end;)
        fastest = fmin(fastest, probe_add());
    printf("%f\n", ADD_LINKS / fastest);
    return 0;
}

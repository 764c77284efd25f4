/* What a subroutine's test needs, where it is linked without the harness. */
#include "supercop/random.c"      // NOLINT(bugprone-suspicious-include)
#include "supercop/subroutines.c" // NOLINT(bugprone-suspicious-include)

void cb_declassify(const void *bytes, size_t count) {
    (void)bytes, (void)count;
}

/* The regular scalar multiplication of Massolino et al. on one processor. The catalogue sets the
 * curve. */
#define PROCESSORS 1

#include "curve/parameters.h"
#include "field/montgomery/serial.h"
#include "formula/complete_schedule.h"
#include "curve/prime_order.h"
#include "method/always_add.h"
#include "method/scalarmult_kernel.h"
